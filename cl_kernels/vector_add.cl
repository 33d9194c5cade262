// c = a + b over n float32 elements. stream.cl explains the parameters.

#include "stream.cl"

// One element a work-item. Each has only eight bytes of loads in flight, too few to hide the
// latency of the fastest memories.
__kernel void add_scalar(__global const float* restrict a, __global const float* restrict b,
                         __global float* restrict c, ulong n) {
  const ulong i = get_global_id(0);
  if (i < n) c[i] = a[i] + b[i];
}

// Vector loads put at least four times the bytes in flight for the same instructions.
KERNEL(WG)
add_vector(__global const float* restrict a, __global const float* restrict b,
           __global float* restrict c, ulong n) {
  FOR_ELEMENTS(n, STORE(c, v, LOAD(a, v) + LOAD(b, v)), c[i] = a[i] + b[i]);
}
