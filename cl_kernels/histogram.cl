// Counts the 256 values of n bytes: the steps toward histogram_tuned.cl.
//
// WG  work-items a group
//
// Atomic additions to one address take turns, so most of these slow down as values repeat.

#include "histogram_common.cl"

void clear_local(__local uint* counts) {
  FOR_BINS(bin) counts[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
}

void count_locally(__global const uchar* data, ulong n, __local uint* counts) {
  clear_local(counts);
  FOR_BYTES(data, n, atomic_inc(&counts[value]));
  barrier(CLK_LOCAL_MEM_FENCE);
}

// One item a byte, straight into the result: the whole device competes for 256 addresses.
KERNEL(WG) global_atomics(__global const uchar* data, __global uint* bins, ulong n) {
  if (get_global_id(0) < n) atomic_inc(&bins[data[get_global_id(0)]]);
}

// Each group counts in local memory, so only its own items compete.
KERNEL(WG) local_atomics(__global const uchar* data, __global uint* bins, ulong n) {
  __local uint counts[BINS];
  count_locally(data, n, counts);
  FOR_BINS(bin) atomic_add(&bins[bin], counts[bin]);
}

#ifdef PRIVATE_BINS
// Each item has bins of its own, so counting needs no atomics and no input is worse than another.
// But they fill local memory, which leaves few items to hide latency. The plan gives no item more
// bytes than a ushort can count.
KERNEL(WG) private_bins(__global const uchar* data, __global uint* bins, ulong n) {
  __local ushort counts[BINS][WG];
  const uint item = get_local_id(0);
  for (uint bin = 0; bin < BINS; ++bin) counts[bin][item] = 0;
  FOR_BYTES(data, n, ++counts[value][item]);
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_BINS(bin) {
    uint total = 0;
    for (uint k = 0; k < WG; ++k) total += counts[bin][(k + item) % WG];
    atomic_add(&bins[bin], total);
  }
}
#endif

// Groups write their counts side by side, and a second launch adds them up: no global atomics, and
// nothing to clear.
KERNEL(WG) count_parts(__global const uchar* data, __global uint* parts, ulong n) {
  __local uint counts[BINS];
  count_locally(data, n, counts);
  FOR_BINS(bin) parts[bin * get_num_groups(0) + get_group_id(0)] = counts[bin];
}

// One group a bin.
KERNEL(WG) add_parts(__global const uint* parts, __global uint* bins, uint groups) {
  __local uint total;
  if (get_local_id(0) == 0) total = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint mine = 0;
  for (uint g = get_local_id(0); g < groups; g += WG) mine += parts[get_group_id(0) * groups + g];
  atomic_add(&total, mine);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) bins[get_group_id(0)] = total;
}

// A sample finds the commonest value, which each item then counts in a register. That removes the
// worst contention, at the price of a comparison for every byte.
KERNEL(WG) sampled(__global const uchar* data, __global uint* bins, ulong n) {
  __local uint counts[BINS];
  __local uint leader;  // A count above a value, so that the largest is the commonest.
  if (get_local_id(0) == 0) leader = 0;
  clear_local(counts);
  atomic_inc(&counts[data[n * get_local_id(0) / WG]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_BINS(bin) atomic_max(&leader, counts[bin] * BINS + bin);
  clear_local(counts);

  const uint dominant = leader % BINS;
  uint hits = 0;
  FOR_BYTES(data, n, if (value == dominant)++ hits; else atomic_inc(&counts[value]));
  atomic_add(&counts[dominant], hits);
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_BINS(bin) atomic_add(&bins[bin], counts[bin]);
}
