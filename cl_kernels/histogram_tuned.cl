// Counts the 256 values of n bytes at one speed, whatever the input.
//
// WG      work-items a group
// COPIES  copies of the bins
// LOADS   on a card, the 16-byte loads that an item keeps in flight
// BLOCK   on a CPU, the bytes a work-item; a multiple of 8

#include "histogram_common.cl"

#ifndef BLOCK

#define FOR_VECTOR(words, statement) \
  FOR_WORD(words.x, statement)       \
  FOR_WORD(words.y, statement) FOR_WORD(words.z, statement) FOR_WORD(words.w, statement)

// Local memory has 32 banks on most cards. With 32 copies laid out bin by bin, copy c lies wholly
// in bank c, so items that run together never share a bank, let alone an address. The additions
// stay atomic, as items COPIES apart share a copy.
KERNEL(WG) tuned(__global const uchar* restrict data, __global uint* bins, ulong n) {
  __local uint counts[BINS * COPIES];
  const uint item = get_local_id(0);
  for (uint i = item; i < BINS * COPIES; i += WG) counts[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  __local uint* const mine = counts + item % COPIES;
  __global const uint4* const vectors = (__global const uint4*)data;
  const ulong count = n / 16;
  ulong start = (ulong)get_group_id(0) * (WG * LOADS);
  for (; start + WG * LOADS <= count; start += get_global_size(0) * LOADS) {
    uint4 loaded[LOADS];
#pragma unroll
    for (uint k = 0; k < LOADS; ++k) loaded[k] = vectors[start + k * WG + item];
#pragma unroll
    for (uint k = 0; k < LOADS; ++k) {
      FOR_VECTOR(loaded[k], atomic_inc(&mine[value * COPIES]))
    }
  }
  for (ulong v = start + item; v < count; v += WG) {
    const uint4 loaded = vectors[v];
    FOR_VECTOR(loaded, atomic_inc(&mine[value * COPIES]))
  }
  FOR_TAIL(data, count * 16, n, atomic_inc(&mine[value * COPIES]))
  barrier(CLK_LOCAL_MEM_FENCE);

  FOR_BINS(bin) {
    uint total = 0;
    // Each item starts at another copy, which keeps the banks apart here too.
    for (uint k = 0; k < COPIES; ++k) total += counts[bin * COPIES + (k + item) % COPIES];
    if (total != 0) atomic_add(&bins[bin], total);
  }
}

#else

// A core needs no atomics, but an increment must wait for the last one to the same address. So
// neighbouring bytes go to different copies, padded so that their addresses differ modulo 4 KiB.
KERNEL(1) tuned(__global const uchar* restrict data, __global uint* bins, ulong n) {
  uint counts[COPIES][BINS + 16];
  for (uint copy = 0; copy < COPIES; ++copy) {
    for (uint bin = 0; bin < BINS; ++bin) counts[copy][bin] = 0;
  }
  const ulong first = (ulong)get_global_id(0) * BLOCK;
  const uint length = min(n - first, (ulong)BLOCK);
  data += first;
  for (uint w = 0; w < length / 8; ++w) {
    const ulong word = ((__global const ulong*)data)[w];
#pragma unroll
    for (uint k = 0; k < 8; ++k) ++counts[k % COPIES][(word >> (8 * k)) & 255];
  }
  for (uint i = length / 8 * 8; i < length; ++i) ++counts[0][data[i]];

  for (uint bin = 0; bin < BINS; ++bin) {
    uint total = 0;
    for (uint copy = 0; copy < COPIES; ++copy) total += counts[copy][bin];
    if (total != 0) atomic_add(&bins[bin], total);
  }
}

#endif
