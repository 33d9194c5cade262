// Shared by the histogram kernels. WG is the work-items a group.

#include "common.cl"

#define BINS 256

// A launch costs some drivers less than their own fill command.
KERNEL(WG) clear_bins(__global uint* bins) {
  if (get_global_id(0) < BINS) bins[get_global_id(0)] = 0;
}

// The group's items share out the bins.
#define FOR_BINS(bin) for (uint bin = get_local_id(0); bin < BINS; bin += WG)

// Runs `statement` for the `value` of each byte of a word.
#define FOR_WORD(word, statement)                                  \
  _Pragma("unroll") for (uint shift = 0; shift < 32; shift += 8) { \
    const uint value = ((word) >> shift) & 255;                    \
    statement;                                                     \
  }

// Runs `statement` for the `value` of each byte from `first` on, spread over all items.
#define FOR_TAIL(data, first, n, statement)                                      \
  for (ulong i = (first) + get_global_id(0); i < (n); i += get_global_size(0)) { \
    const uint value = (data)[i];                                                \
    statement;                                                                   \
  }

// Runs `statement` for the `value` of each of this item's bytes, loaded a word at a time.
#define FOR_BYTES(data, n, statement)                                      \
  for (ulong w = get_global_id(0); w < (n) / 4; w += get_global_size(0)) { \
    const uint word = ((__global const uint*)(data))[w];                   \
    FOR_WORD(word, statement)                                              \
  }                                                                        \
  FOR_TAIL(data, (n) / 4 * 4, n, statement)
