// y = 1 / (1 + e^-x) over n float32 elements. stream.cl explains the other parameters.
//
// FAST  1 for the hardware's approximations in place of the functions that OpenCL bounds

#include "stream.cl"

#if FAST
#define SIGMOID(x) native_recip(1.0f + native_exp(-(x)))
#else
#define SIGMOID(x) (1.0f / (1.0f + exp(-(x))))
#endif

// One element a work-item: four bytes in flight are too few to hide the memory's latency.
__kernel void sigmoid_scalar(__global const float* restrict x, __global float* restrict y,
                             ulong n) {
  const ulong i = get_global_id(0);
  if (i < n) y[i] = SIGMOID(x[i]);
}

// With vector loads a card does the arithmetic in the shadow of the memory traffic.
KERNEL(WG) sigmoid_vector(__global const float* restrict x, __global float* restrict y, ulong n) {
  FOR_ELEMENTS(n, STORE(y, v, SIGMOID(LOAD(x, v))), y[i] = SIGMOID(x[i]));
}
