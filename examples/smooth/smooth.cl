// y[i] = the mean of x[i] to x[i + 2 RADIUS].

#define WINDOW (2 * RADIUS + 1)

// A group reads its part of x once, into local memory.
__kernel void smooth(__global const float* x, __global float* y, uint n, __local float* tile) {
  const size_t start = get_group_id(0) * WG;
  const uint item = get_local_id(0);
  for (uint k = item; k < WG + 2 * RADIUS && start + k < n + 2 * RADIUS; k += WG) {
    tile[k] = x[start + k];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (start + item >= n) return;
  float sum = 0;
  for (uint k = 0; k < WINDOW; ++k) sum += tile[item + k];
  y[start + item] = sum * (1.0f / WINDOW);
}

// The reference: too simple to be wrong, and never timed.
__kernel void smooth_plainly(__global const float* x, __global float* y) {
  const size_t i = get_global_id(0);
  float sum = 0;
  for (uint k = 0; k < WINDOW; ++k) sum += x[i + k];
  y[i] = sum / WINDOW;
}
