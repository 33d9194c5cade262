// A block of a matrix product that fills a CPU core's SIMD registers, for gemm and convolutions.
//
// WIDTH  elements a SIMD register
// ROWS   rows of the block, each of two registers

#include "real.cl"

#define COLUMNS (2 * WIDTH)

typedef PASTE(REAL, WIDTH) realv;

// Unlike vload and vstore, which some compilers split into pieces, this moves a whole register.
typedef struct __attribute__((packed, aligned(sizeof(real)))) {
  realv low;
  realv high;
} Line;

INLINE Line load_line(__global const real* from, uint count) {
  if (count >= COLUMNS) return *(__global const Line*)from;
  real part[COLUMNS];
  for (uint j = 0; j < COLUMNS; ++j) part[j] = j < count ? from[j] : 0;
  const Line line = {PASTE(vload, WIDTH)(0, part), PASTE(vload, WIDTH)(1, part)};
  return line;
}

INLINE void store_line(realv low, realv high, __global real* to, uint count) {
  if (count >= COLUMNS) {
    ((__global Line*)to)->low = low;
    ((__global Line*)to)->high = high;
    return;
  }
  real part[COLUMNS];
  PASTE(vstore, WIDTH)(low, 0, part);
  PASTE(vstore, WIDTH)(high, 1, part);
  for (uint j = 0; j < count; ++j) to[j] = part[j];
}
