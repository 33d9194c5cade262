// The `tuned` c = a b on a card, for row-major matrices of n x n. It beats `tiled` by keeping a
// block of c in registers: with 16 x 8 of them, a value read from local memory serves 8 or 16
// multiplications in place of one. tile.cl explains the method and its parameters.
//
// WHOLE  1 if n is a multiple of the tile's sides, so that no access needs a bound

#include "real.cl"

typedef struct {
  __global const real* a;
  __global const real* b;
  uint n;
} Operands;

typedef __global const real* Row;

INLINE Row locate_row(const Operands* operands, uint row) {
  return operands->a + (WHOLE ? row : min(row, operands->n - 1)) * operands->n;
}

INLINE real4 fetch_a(const Operands* operands, Row row, uint slab, uint k) {
  return WHOLE ? *(__global const real4*)(row + k + slab) : load_within(row, slab + k, operands->n);
}

INLINE real4 fetch_b(const Operands* operands, uint k, uint column) {
  const uint n = operands->n;
  if (WHOLE) return *(__global const real4*)(operands->b + (k * n + column));
  return load_within(operands->b + k * n, column, k < n ? n : 0);
}

#include "tile.cl"

TILE_KERNEL
gemm_tuned(__global const real* restrict a, __global const real* restrict b,
           __global real* restrict c, uint n) {
  __local Slab slabs[2];
  const Operands operands = {a, b, n};
  const uint top = get_group_id(1) * TILE_M;
  const uint left = get_group_id(0) * TILE_N;
  real sums[ITEM_M][ITEM_N];
  multiply_tile(sums, &operands, slabs, top, left, 0, n);

  // Vector stores would tie each four sums to adjacent registers, which leaves NVIDIA's compiler
  // no freedom to avoid conflicts among register banks in the main loop.
  UNROLL for (uint i = 0; i < ITEM_M; ++i) {
    const uint row = top + tile_row(i);
    __global real* const line = c + (size_t)row * n + left;
    UNROLL for (uint j = 0; j < ITEM_N; ++j) {
      const uint column = tile_column(j);
      if (WHOLE ? true : row < n && left + column < n) line[column] = sums[i][j];
    }
  }
}
