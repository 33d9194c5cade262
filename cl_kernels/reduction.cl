// The seven classic steps toward a fast sum; sum.cl holds the `tuned` eighth.
//
// T   the element type
// WG  work-items a group, a power of two from 2 to 256
//
// Each launch leaves one sum a group, and launches repeat on those sums until one is left.

#include "common.cl"

#define SUM_KERNEL(name) \
  KERNEL(WG) name(__global const T* restrict a, __global T* restrict sums, ulong n)

T element(__global const T* a, ulong i, ulong n) { return i < n ? a[i] : 0; }

// Two elements, a group's width apart.
T pair(__global const T* a, ulong n) {
  const ulong i = (ulong)get_group_id(0) * (2 * WG) + get_local_id(0);
  return element(a, i, n) + element(a, i + WG, n);
}

void begin_tree(__local T* tree, T value) {
  tree[get_local_id(0)] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
}

void end_tree(__local const T* tree, __global T* sums) {
  if (get_local_id(0) == 0) sums[get_group_id(0)] = tree[0];
}

// One level: the lower `stride` items each add a value from the upper half.
void fold(__local T* tree, uint stride) {
  const uint item = get_local_id(0);
  if (item < stride) tree[item] += tree[item + stride];
  barrier(CLK_LOCAL_MEM_FENCE);
}

// The last six levels. The textbook drops their barriers, trusting 32 items to run in step; OpenCL
// promises no such thing, so they stay.
void fold_tail(__local T* tree) {
  if (WG > 32) fold(tree, 32);
  if (WG > 16) fold(tree, 16);
  if (WG > 8) fold(tree, 8);
  if (WG > 4) fold(tree, 4);
  if (WG > 2) fold(tree, 2);
  fold(tree, 1);
}

void fold_all(__local T* tree) {
  if (WG > 128) fold(tree, 128);
  if (WG > 64) fold(tree, 64);
  fold_tail(tree);
}

// 1. Every second item adds its neighbour, then every fourth. The active items are spread thinly
// over every wave, so all waves keep running, and each pays for a remainder.
SUM_KERNEL(divergent) {
  __local T tree[WG];
  const uint item = get_local_id(0);
  begin_tree(tree, element(a, get_global_id(0), n));
#pragma unroll 1
  for (uint stride = 1; stride < WG; stride *= 2) {
    if (item % (2 * stride) == 0) tree[item] += tree[item + stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  end_tree(tree, sums);
}

// 2. The same pairs, added by the lowest items, so that whole waves retire. But their addresses are
// now a power of two apart, and collide in local memory's banks.
SUM_KERNEL(interleaved) {
  __local T tree[WG];
  begin_tree(tree, element(a, get_global_id(0), n));
#pragma unroll 1
  for (uint stride = 1; stride < WG; stride *= 2) {
    const uint at = 2 * stride * get_local_id(0);
    if (at < WG) tree[at] += tree[at + stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  end_tree(tree, sums);
}

// 3. Neighbouring items use neighbouring addresses: no bank conflicts. But half of the items do
// nothing except load.
SUM_KERNEL(sequential) {
  __local T tree[WG];
  begin_tree(tree, element(a, get_global_id(0), n));
#pragma unroll 1
  for (uint stride = WG / 2; stride > 0; stride /= 2) fold(tree, stride);
  end_tree(tree, sums);
}

// 4. Each item adds two elements as it loads them, which halves the number of trees.
SUM_KERNEL(first_add) {
  __local T tree[WG];
  begin_tree(tree, pair(a, n));
#pragma unroll 1
  for (uint stride = WG / 2; stride > 0; stride /= 2) fold(tree, stride);
  end_tree(tree, sums);
}

// 5. The last levels, where the loop costs more than the additions, are written out.
SUM_KERNEL(unrolled_tail) {
  __local T tree[WG];
  begin_tree(tree, pair(a, n));
#pragma unroll 1
  for (uint stride = WG / 2; stride > 32; stride /= 2) fold(tree, stride);
  fold_tail(tree);
  end_tree(tree, sums);
}

// 6. No loop is left.
SUM_KERNEL(unrolled) {
  __local T tree[WG];
  begin_tree(tree, pair(a, n));
  fold_all(tree);
  end_tree(tree, sums);
}

// 7. A fixed number of groups strides over the array, so the tree hardly counts.
SUM_KERNEL(many_per_item) {
  __local T tree[WG];
  T total = 0;
  for (ulong i = (ulong)get_group_id(0) * (2 * WG) + get_local_id(0); i < n;
       i += 2 * get_global_size(0)) {
    total += a[i] + element(a, i + WG, n);
  }
  begin_tree(tree, total);
  fold_all(tree);
  end_tree(tree, sums);
}
