// Summing at the speed of memory, shared by `reduction` and `bandwidth`.
//
// T         the type of the terms
// WG        work-items a group, a power of two
// WIDTH     terms a vector, a power of two
// PER_ITEM  vectors that an item takes from one chunk, a multiple of 4
//
// Groups take chunks of WG * PER_ITEM vectors in turn. On a card, a few groups for each compute
// unit stay for the whole array, so the tree at the end is paid for once. On a CPU, WG is 1 and a
// chunk is one long contiguous block.

#include "common.cl"

#if WIDTH == 1
typedef T Tv;
#else
typedef PASTE(T, WIDTH) Tv;
#endif

#define VECTOR(array, v) (((__global const Tv*)(array))[v])

T lane_sum(Tv value) {
#if WIDTH == 16
  value.lo += value.hi;
#endif
#if WIDTH >= 8
  value.s0123 += value.s4567;
#endif
#if WIDTH >= 4
  value.s01 += value.s23;
#endif
#if WIDTH >= 2
  return value.s0 + value.s1;
#else
  return value;
#endif
}

// Item 0 writes the sum of the group's values to its group's place in `sums`.
void store_group_sum(T value, __local T* tree, __global T* sums) {
  const uint item = get_local_id(0);
#if WG > 1
  tree[item] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (uint stride = WG / 2; stride > 0; stride /= 2) {
    if (item < stride) tree[item] = value += tree[item + stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#endif
  if (item == 0) sums[get_group_id(0)] = value;
}

// A kernel's whole body: sums `n` terms, given as `vector_term` of `v` and `scalar_term` of `i`.
// Four accumulators keep four loads in flight, and shorten each chain of roundings.
#define SUM_TERMS(n, sums, vector_term, scalar_term)                                    \
  __local T tree[WG];                                                                   \
  const ulong vectors = (n) / WIDTH;                                                    \
  const ulong chunk = WG * PER_ITEM;                                                    \
  Tv part[4] = {(Tv)0, (Tv)0, (Tv)0, (Tv)0};                                            \
  ulong start = get_group_id(0) * chunk;                                                \
  for (; start + chunk <= vectors; start += get_num_groups(0) * chunk) {                \
    for (uint k = 0; k < PER_ITEM; k += 4) {                                            \
      _Pragma("unroll") for (uint j = 0; j < 4; ++j) {                                  \
        const ulong v = start + (k + j) * WG + get_local_id(0);                         \
        part[j] += vector_term;                                                         \
      }                                                                                 \
    }                                                                                   \
  }                                                                                     \
  for (ulong v = start + get_local_id(0); v < vectors; v += WG) part[0] += vector_term; \
  T total = lane_sum((part[0] + part[1]) + (part[2] + part[3]));                        \
  if (get_global_id(0) == 0) {                                                          \
    for (ulong i = vectors * WIDTH; i < (n); ++i) total += scalar_term;                 \
  }                                                                                     \
  store_group_sum(total, tree, sums)

// sums[group] = the sum of the group's share of `a`. A second launch of one group sums the sums.
KERNEL(WG) sum_array(__global const T* restrict a, __global T* restrict sums, ulong n) {
  SUM_TERMS(n, sums, VECTOR(a, v), a[i]);
}
