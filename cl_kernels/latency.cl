// Kernels with next to no work, so that what is timed is the way to the device and back.

__kernel void first_step(__global const uint* a, __global uint* c, ulong n) {
  if (get_global_id(0) < n) c[get_global_id(0)] = a[get_global_id(0)] + 1;
}

// The result counts the launches, so none can go missing.
__kernel void next_step(__global uint* c, ulong n) {
  if (get_global_id(0) < n) ++c[get_global_id(0)];
}
