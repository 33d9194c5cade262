// Local memory's bandwidth: each item walks around a table, summing 16 bytes at every step.
//
// WG  work-items a group
//
// With `spacing` 1, neighbouring items read neighbouring entries, from different banks. With 8 they
// are 128 bytes apart, which is the same four banks for all, so their reads take turns.

#include "common.cl"

#define ENTRIES 512
#define STEPS_A_ROUND 16

KERNEL(WG)
read_local(__global const uint4* restrict a, __global uint* restrict c, ulong n, uint rounds,
           uint spacing) {
  // A round's reads run past the end into a copy of the start, so only rounds need to wrap.
  __local uint4 table[ENTRIES + STEPS_A_ROUND];
  for (uint i = get_local_id(0); i < ENTRIES + STEPS_A_ROUND; i += WG) table[i] = a[i % ENTRIES];
  barrier(CLK_LOCAL_MEM_FENCE);

  uint4 sum = 0;
  uint at = (uint)get_global_id(0) * spacing;
  for (uint round = 0; round < rounds; ++round, at += STEPS_A_ROUND) {
    __local const uint4* const entries = table + at % ENTRIES;
#pragma unroll
    for (uint step = 0; step < STEPS_A_ROUND; ++step) sum += entries[step];
  }
  if (get_global_id(0) < n) c[get_global_id(0)] = sum.x + sum.y + sum.z + sum.w;
}
