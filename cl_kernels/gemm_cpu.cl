// The `tuned` c = a b on a CPU device, for row-major matrices of n x n. Local memory is ordinary
// memory there, so the tiles are chosen for the caches: both operands are first copied into panels
// that the inner loop reads from front to back. block.cl explains the parameters.

#include "block.cl"

// Panel p holds a's rows from p * ROWS, as [k][ROWS]. The last repeats a row in place of those that
// are missing.
KERNEL(1) pack_a(__global const real* restrict a, __global real* restrict panels, uint n) {
  const uint top = get_global_id(0) * ROWS;
  for (uint k = 0; k < n; ++k) {
    UNROLL for (uint i = 0; i < ROWS; ++i) {
      panels[(size_t)top * n + k * ROWS + i] = a[min(top + i, n - 1) * n + k];
    }
  }
}

// Panel p holds b's columns from p * COLUMNS, as [k][COLUMNS]. An item copies `rows` rows of b.
KERNEL(1)
pack_b(__global const real* restrict b, __global real* restrict panels, uint n, uint rows) {
  const uint first = get_global_id(0) * rows;
  for (uint left = 0; left < n; left += COLUMNS) {
    for (uint k = first; k < min(first + rows, n); ++k) {
      const Line line = load_line(b + k * n + left, n - left);
      store_line(line.low, line.high, panels + (size_t)left * n + k * COLUMNS, COLUMNS);
    }
  }
}

// Multiplies `depth` steps of two panels into the block of c at (top, left).
INLINE void multiply_block(__global const real* a, __global const realv* b, uint depth,
                           __global real* c, uint n, uint top, uint left, bool first) {
  realv sums[ROWS][2];
  UNROLL for (uint i = 0; i < ROWS; ++i) sums[i][0] = sums[i][1] = 0;
  for (size_t k = 0; k < depth; ++k) {
    UNROLL for (uint i = 0; i < ROWS; ++i) {
      sums[i][0] += a[k * ROWS + i] * b[2 * k];
      sums[i][1] += a[k * ROWS + i] * b[2 * k + 1];
    }
  }
  UNROLL for (uint i = 0; i < ROWS; ++i) {
    if (top + i >= n) continue;
    __global real* const to = c + (top + i) * n + left;
    Line before = {0, 0};
    if (!first) before = load_line(to, n - left);
    store_line(before.low + sums[i][0], before.high + sums[i][1], to, n - left);
  }
}

// An item computes `rows` x `columns` of c, `depth` steps at a time: few enough that a piece of a
// panel of a stays in the first cache, and the pieces of its panels of b in the second.
KERNEL(1)
gemm_tuned(__global const real* restrict a, __global const real* restrict b,
           __global real* restrict c, uint n, uint rows, uint columns, uint depth) {
  const uint first_row = get_global_id(0) * rows;
  const uint first_column = get_global_id(1) * columns;
  for (uint k = 0; k < n; k += depth) {
    for (uint top = first_row; top < min(first_row + rows, n); top += ROWS) {
      for (uint left = first_column; left < min(first_column + columns, n); left += COLUMNS) {
        multiply_block(a + (size_t)top * n + k * ROWS,
                       (__global const realv*)(b + (size_t)left * n + k * COLUMNS),
                       min(depth, n - k), c, n, top, left, k == 0);
      }
    }
  }
}
