// The skeleton of an elementwise float32 kernel.
//
// WG         work-items a group
// WIDTH      elements a vector
// PER_ITEM   vectors a work-item
// STREAMING  1 for stores that bypass the cache
//
// A group owns WG * PER_ITEM consecutive vectors, and neighbouring items take neighbouring ones, so
// a card merges their accesses into whole cache lines. On a CPU, WG is 1 and PER_ITEM is large: the
// same code then walks one contiguous block, which the prefetchers follow.

#include "common.cl"

#ifndef WG
#define WG 1
#define WIDTH 4
#define PER_ITEM 1
#define STREAMING 0
#endif

typedef PASTE(float, WIDTH) floatv;

#define LOAD(array, v) (((__global const floatv*)(array))[v])

// A CPU reads a line from memory before it writes to it, unless the store is non-temporal.
#if STREAMING && defined(__has_builtin)
#if __has_builtin(__builtin_nontemporal_store)
#define STORE(array, v, value) __builtin_nontemporal_store(value, (__global floatv*)(array) + (v))
#endif
#endif
#ifndef STORE
#define STORE(array, v, value) (((__global floatv*)(array))[v] = (value))
#endif

// Runs `vector_statement` for this item's vectors `v` of an array of `n` elements, and
// `tail_statement` on one item for the elements `i` that fill no vector.
#define FOR_ELEMENTS(n, vector_statement, tail_statement)               \
  do {                                                                  \
    const ulong vectors_ = (n) / WIDTH;                                 \
    const ulong first_ = (ulong)get_group_id(0) * (WG * PER_ITEM);      \
    if (first_ + WG * PER_ITEM <= vectors_) {                           \
      for (uint k_ = 0; k_ < PER_ITEM; ++k_) {                          \
        const ulong v = first_ + k_ * WG + get_local_id(0);             \
        vector_statement;                                               \
      }                                                                 \
    } else {                                                            \
      for (ulong v = first_ + get_local_id(0); v < vectors_; v += WG) { \
        vector_statement;                                               \
      }                                                                 \
      if (get_local_id(0) == 0) {                                       \
        for (ulong i = vectors_ * WIDTH; i < (n); ++i) tail_statement;  \
      }                                                                 \
    }                                                                   \
  } while (0)
