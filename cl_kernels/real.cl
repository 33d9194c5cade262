// The element type of the matrix kernels.
//
// REAL  float or double

#include "unroll.cl"

typedef REAL real;
typedef PASTE(REAL, 4) real4;

// Elements [first, first + 4) of a line of `count`, with 0 for those beyond its end.
INLINE real4 load_within(__global const real* line, uint first, uint count) {
  return (real4)(first < count ? line[first] : 0, first + 1 < count ? line[first + 1] : 0,
                 first + 2 < count ? line[first + 2] : 0, first + 3 < count ? line[first + 3] : 0);
}
