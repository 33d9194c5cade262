// Loads each element, applies x = x * m + c `steps` times, and stores it: steps / 4 operations a
// byte. stream.cl explains the parameters; PER_ITEM is a multiple of CHAINS, and the arrays hold
// whole vectors.
//
// CHAINS  vectors that an item works on at once, to keep the pipelines full

#include "stream.cl"

#pragma OPENCL FP_CONTRACT ON

#define STEP _Pragma("unroll") for (uint j = 0; j < CHAINS; ++j) x[j] = x[j] * m + c

KERNEL(WG)
sweep(__global const float* restrict a, __global float* restrict out, ulong n, uint steps, float m,
      float c) {
  const ulong vectors = n / WIDTH;
  for (uint k = 0; k < PER_ITEM; k += CHAINS) {
    const ulong first = ((ulong)get_group_id(0) * PER_ITEM + k) * WG + get_local_id(0);
    if (first >= vectors) return;
    floatv x[CHAINS];
#pragma unroll
    for (uint j = 0; j < CHAINS; ++j) x[j] = LOAD(a, min(first + j * WG, vectors - 1));

    for (uint round = 0; round < steps / 16; ++round) {
#pragma unroll
      for (uint step = 0; step < 16; ++step) STEP;
    }
    for (uint step = 0; step < steps % 16; ++step) STEP;

#pragma unroll
    for (uint j = 0; j < CHAINS; ++j) {
      if (first + j * WG < vectors) STORE(out, first + j * WG, x[j]);
    }
  }
}
