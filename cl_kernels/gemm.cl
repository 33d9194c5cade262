// The textbook forms of c = a b, for row-major matrices of n x n. The `tuned` variant is in
// gemm_card.cl and gemm_cpu.cl.
//
// SIDE  a work-group is SIDE x SIDE items

#include "real.cl"

// One element of c a work-item, with two loads from global memory for each multiplication.
__kernel void gemm_naive(__global const real* restrict a, __global const real* restrict b,
                         __global real* restrict c, uint n) {
  const uint column = get_global_id(0);
  const uint row = get_global_id(1);
  if (row >= n || column >= n) return;
  real sum = 0;
  for (uint k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

// The group stages squares of a and b in local memory, which divides the global loads by SIDE.
// Each multiplication still needs two loads, now local ones, and they set the pace.
__kernel __attribute__((reqd_work_group_size(SIDE, SIDE, 1))) void gemm_tiled(
    __global const real* restrict a, __global const real* restrict b, __global real* restrict c,
    uint n) {
  __local real a_square[SIDE][SIDE];
  __local real b_square[SIDE][SIDE];
  const uint x = get_local_id(0);
  const uint y = get_local_id(1);
  const uint column = get_global_id(0);
  const uint row = get_global_id(1);
  real sum = 0;
  for (uint start = 0; start < n; start += SIDE) {
    a_square[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
    b_square[y][x] = start + y < n && column < n ? b[(start + y) * n + column] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL for (uint k = 0; k < SIDE; ++k) sum += a_square[y][k] * b_square[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < n && column < n) c[row * n + column] = sum;
}
