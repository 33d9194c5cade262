// The operations of `bandwidth` that only read. Each sums what it reads, so that no load can be
// left out unseen. sum.cl explains the parameters, and its sum_array is the sequential read.
//
// IMAGE  defined for the image kernel, which not every compiler accepts

#include "sum.cl"

#define INPUT __global const T* restrict
#define OUTPUT __global T* restrict

KERNEL(WG) dot_product(INPUT a, INPUT b, OUTPUT sums, ulong n) {
  SUM_TERMS(n, sums, VECTOR(a, v) * VECTOR(b, v), a[i] * b[i]);
}

#if WIDTH > 1
// One element off, so that every vector straddles two aligned ones.
KERNEL(WG) read_misaligned(INPUT a, OUTPUT sums, ulong n) {
  SUM_TERMS(n, sums, PASTE(vload, WIDTH)(v, a + 1), a[i + 1]);
}
#else
// One element from each cache line: the rest of the line is fetched for nothing.
KERNEL(WG) read_strided(INPUT a, OUTPUT sums, ulong n, uint stride) {
  SUM_TERMS(n, sums, a[v * stride], 0);
}

uint scatter(uint i, uint length) {
  i *= 0x9E3779B1u;
  return mul_hi((i ^ (i >> 15)) * 0x85EBCA6Bu, length);
}

// No prefetcher can follow these, and most of them miss the TLB.
KERNEL(WG) read_random(INPUT a, OUTPUT sums, ulong n, uint length) {
  SUM_TERMS(n, sums, a[scatter(v, length)], 0);
}
#endif

#ifdef IMAGE
__constant sampler_t kExact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

// The image is 2^shift pixels wide. Its bits are summed as integers, which is exact.
KERNEL(WG) read_image(__read_only image2d_t a, OUTPUT sums, ulong n, uint shift) {
  SUM_TERMS(
      n, sums,
      as_uint4(read_imagef(a, kExact, (int2)((uint)v & ((1u << shift) - 1), (uint)v >> shift))), 0);
}
#endif
