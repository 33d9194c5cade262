// One work-group's tile of a matrix product on a card, for gemm and for convolutions.
//
// REAL            float or double
// TILE_M, TILE_N  rows and columns of the product that a group computes
// TILE_K          depth of the slabs of A and B that pass through local memory; a multiple of 8
// ITEM_M, ITEM_N  rows and columns that a work-item keeps in registers; multiples of 4
// LEAN            if defined, fragments are not read ahead, which saves registers
// SUB_GROUP       see roomy_kernel.cl
//
// All are powers of two. The including file first defines the operands:
//
//   Operands, Row                            any two types
//   Row   locate_row(operands, row)          what fetch_a needs to know about a row of A
//   real4 fetch_a(operands, Row, slab, k)    A[row][slab + k ...], or 0 beyond the depth
//   real4 fetch_b(operands, k, column)       B[k][column ...], or 0 beyond the depth
//
// Rows and columns beyond the edge may give any value.

#include "roomy_kernel.cl"

#define ITEMS_M (TILE_M / ITEM_M)
#define ITEMS_N (TILE_N / ITEM_N)
#define WG (ITEMS_M * ITEMS_N)
#define STRIP (ITEMS_N < 8 ? ITEMS_N : 8)
#define A_FETCHES (TILE_M * TILE_K / 4 / WG)
#define B_FETCHES (TILE_N * TILE_K / 4 / WG)

#if A_FETCHES == 0 || B_FETCHES == 0
#error "a slab must hold at least four elements of each operand for each work-item"
#endif

#define TILE_KERNEL ROOMY_KERNEL(WG)

// Local memory is read in pieces of 16 bytes, the most that one instruction moves.
#define PIECE PASTE(PIECE_OF_, REAL)
#define PIECE_OF_float 4
#define PIECE_OF_double 2
typedef PASTE(REAL, PIECE) piece;

// A is stored transposed, so that both operands are read in pieces. The spare piece in each of its
// lines sends the transposing stores of neighbouring items to different banks.
typedef struct {
  piece a[TILE_K][TILE_M / PIECE + 1];
  real4 b[TILE_K][TILE_N / 4];
} Slab;

// One step of the depth, as one work-item needs it.
typedef struct {
  real a[ITEM_M];
  real b[ITEM_N];
} Fragment;

// A work-item's share of a slab, on its way from global to local memory.
typedef struct {
  real4 a[A_FETCHES];
  real4 b[B_FETCHES];
} Fetched;

// Items are laid over the tile in strips 8 wide. Any 32 or 64 consecutive ones then cover a compact
// patch, and read few distinct vectors, all in different banks, which local memory broadcasts.
INLINE uint item_m(void) { return (uint)get_local_id(0) / STRIP % ITEMS_M; }
INLINE uint item_n(void) {
  const uint item = get_local_id(0);
  return item % STRIP + item / (STRIP * ITEMS_M) * STRIP;
}

// Where in the tile an item's sums[i][j] belongs. Its pieces are spread evenly over the tile.
INLINE uint tile_row(uint i) { return (i / PIECE * ITEMS_M + item_m()) * PIECE + i % PIECE; }
INLINE uint tile_column(uint j) { return (j / PIECE * ITEMS_N + item_n()) * PIECE + j % PIECE; }

// Where in the slab an item's fetches belong. Two items cover 8 consecutive elements of A.
INLINE uint a_row(uint fetch) {
  return (uint)get_local_id(0) / 2 % TILE_M + fetch * WG / 2 % TILE_M;
}
INLINE uint a_depth(uint fetch) {
  const uint item = get_local_id(0);
  return item % 2 * 4 + (item / 2 / TILE_M + fetch * WG / 2 / TILE_M) * 8;
}
INLINE uint b_depth(uint fetch) {
  return (uint)get_local_id(0) / (TILE_N / 4) + fetch * WG / (TILE_N / 4);
}
INLINE uint b_vector(uint fetch) {
  return (uint)get_local_id(0) % (TILE_N / 4) + fetch * WG % (TILE_N / 4);
}

INLINE void fetch_slab(Fetched* fetched, const Operands* operands, const Row* rows, uint column,
                       uint k) {
  UNROLL for (uint f = 0; f < A_FETCHES; ++f) {
    fetched->a[f] = fetch_a(operands, rows[f], k, a_depth(f));
  }
  UNROLL for (uint f = 0; f < B_FETCHES; ++f) {
    fetched->b[f] = fetch_b(operands, k + b_depth(f), column + b_vector(f) * 4);
  }
}

INLINE void store_slab(__local Slab* slab, const Fetched* fetched) {
  UNROLL for (uint f = 0; f < A_FETCHES; ++f) {
    __local real* const to = (__local real*)slab->a[a_depth(f)] + a_row(f);
    to[0 * (TILE_M + PIECE)] = fetched->a[f].x;
    to[1 * (TILE_M + PIECE)] = fetched->a[f].y;
    to[2 * (TILE_M + PIECE)] = fetched->a[f].z;
    to[3 * (TILE_M + PIECE)] = fetched->a[f].w;
  }
  UNROLL for (uint f = 0; f < B_FETCHES; ++f) slab->b[b_depth(f)][b_vector(f)] = fetched->b[f];
}

INLINE void unpack(piece from, real* to) {
  to[0] = from.x;
  to[1] = from.y;
#if PIECE == 4
  to[2] = from.z;
  to[3] = from.w;
#endif
}

INLINE void load_fragment(Fragment* fragment, __local const Slab* slab, uint k) {
  __local const piece* const a = slab->a[k] + item_m();
  __local const piece* const b = (__local const piece*)slab->b[k] + item_n();
  UNROLL for (uint i = 0; i < ITEM_M / PIECE; ++i) unpack(a[i * ITEMS_M], fragment->a + i * PIECE);
  UNROLL for (uint j = 0; j < ITEM_N / PIECE; ++j) unpack(b[j * ITEMS_N], fragment->b + j * PIECE);
}

// In zigzag order every multiplication shares an operand with the one before, which spares the
// register file a read.
INLINE void accumulate(real sums[ITEM_M][ITEM_N], const Fragment* fragment) {
  UNROLL for (uint j = 0; j < ITEM_N; ++j) {
    UNROLL for (uint step = 0; step < ITEM_M; ++step) {
      const uint i = j % 2 == 0 ? step : ITEM_M - 1 - step;
      sums[i][j] += fragment->a[i] * fragment->b[j];
    }
  }
}

// Multiplies over the depths [begin, end) for the tile whose corner is (row, column).
//
// Every load is issued a stage before its use. While one slab is multiplied, the next travels from
// global memory to registers, and then to the other half of `slabs`, so one barrier a slab is
// enough. Likewise the next fragment is read from local memory while this one is multiplied. Each
// fetch comes before a barrier, or compilers would move it down to its use and expose its latency.
INLINE void multiply_tile(real sums[ITEM_M][ITEM_N], const Operands* operands, __local Slab* slabs,
                          uint row, uint column, uint begin, uint end) {
  Row rows[A_FETCHES];
  UNROLL for (uint f = 0; f < A_FETCHES; ++f) rows[f] = locate_row(operands, row + a_row(f));
  UNROLL for (uint i = 0; i < ITEM_M; ++i) {
    UNROLL for (uint j = 0; j < ITEM_N; ++j) sums[i][j] = 0;
  }

  // Fetching the last slab again is cheaper than a branch.
  const uint last = (end - 1) / TILE_K * TILE_K;
  Fetched fetched;
  Fragment fragments[2];
  fetch_slab(&fetched, operands, rows, column, begin);
  store_slab(slabs, &fetched);
  fetch_slab(&fetched, operands, rows, column, min(begin + TILE_K, last));
  barrier(CLK_LOCAL_MEM_FENCE);

  uint current = 0;
#ifdef LEAN
  for (uint start = begin; start < end; start += TILE_K) {
#pragma unroll 1
    for (uint k = 0; k < TILE_K; ++k) {
      load_fragment(fragments, slabs + current, k);
      accumulate(sums, fragments);
    }
    current ^= 1;
    store_slab(slabs + current, &fetched);
    fetch_slab(&fetched, operands, rows, column, min(start + 2 * TILE_K, last));
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#else
  load_fragment(&fragments[0], slabs, 0);
  for (uint start = begin; start < end; start += TILE_K) {
    // Kept as a loop, which holds each load at a fixed distance from its use.
#pragma unroll 1
    for (uint k = 0; k < TILE_K - 2; k += 2) {
      load_fragment(&fragments[1], slabs + current, k + 1);
      accumulate(sums, &fragments[0]);
      load_fragment(&fragments[0], slabs + current, k + 2);
      accumulate(sums, &fragments[1]);
    }
    load_fragment(&fragments[1], slabs + current, TILE_K - 1);
    current ^= 1;
    store_slab(slabs + current, &fetched);
    fetch_slab(&fetched, operands, rows, column, min(start + 2 * TILE_K, last));
    accumulate(sums, &fragments[0]);
    barrier(CLK_LOCAL_MEM_FENCE);
    load_fragment(&fragments[0], slabs + current, 0);
    accumulate(sums, &fragments[1]);
  }
#endif
}
