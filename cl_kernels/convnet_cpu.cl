// The `tuned` layers on a CPU device: a work-item keeps a block of pixels by output channels in
// SIMD registers. convnet.cl explains the layout and block.cl the parameters.

#include "block.cl"
#include "convnet.cl"

// Adds `count` steps of the depth. Constant `columns` give the loop without bounds.
INLINE void accumulate(realv sums[ROWS][2], __global const float* pixels[ROWS],
                       __global const float* weights, uint stride, uint count, uint columns) {
  for (size_t k = 0; k < count; ++k) {
    const Line line = load_line(weights + k * stride, columns);
    UNROLL for (uint i = 0; i < ROWS; ++i) {
      sums[i][0] += pixels[i][k] * line.low;
      sums[i][1] += pixels[i][k] * line.high;
    }
  }
}

// A tap outside the image reads `zeros`, which keeps branches out of the inner loop. A dense layer
// is cut into slices of the depth, each with partial sums of its own, so that a slice's weights
// stay in cache for all the images.
KERNEL(1) layer_blocked(LAYER_PARAMETERS, uint slice, __global const float* restrict zeros) {
  const Layer layer = LAYER;
  const uint top = get_global_id(0) * ROWS;
  const uint left = get_global_id(1) * COLUMNS;
  const uint begin = get_global_id(2) * slice;
  const uint columns = outputs - left;

  Patch patches[ROWS];
  realv sums[ROWS][2];
  UNROLL for (uint i = 0; i < ROWS; ++i) {
    patches[i] = locate_patch(&layer, top + i);
    sums[i][0] = sums[i][1] = 0;
  }
  for (uint tap = 0; tap * inputs < depth; ++tap) {
    __global const float* pixels[ROWS];
    UNROLL for (uint i = 0; i < ROWS; ++i) {
      const int offset = patches[i].corner + tap_offset(&layer, tap) + (int)begin;
      pixels[i] = patches[i].taps >> tap & 1 ? in + offset : zeros;
    }
    __global const float* const from = weights + (tap * inputs + begin) * outputs + left;
    const uint count = min(slice, inputs - begin);
    if (columns >= COLUMNS) {
      accumulate(sums, pixels, from, outputs, count, COLUMNS);
    } else {
      accumulate(sums, pixels, from, outputs, count, columns);
    }
  }

  const Line bias = load_line(weights + depth * outputs + left, columns);
  UNROLL for (uint i = 0; i < ROWS; ++i) {
    uint row = top + i;
    if (row >= rows || (pool && i % 4 > 0)) continue;
    realv low = sums[i][0];
    realv high = sums[i][1];
    if (pool) {
      UNROLL for (uint r = 0; r < 4; ++r) {
        low = max(low, sums[i / 4 * 4 + r][0]);
        high = max(high, sums[i / 4 * 4 + r][1]);
      }
      row /= 4;
    }
    if (side > 1) {
      low = max(low + bias.low, 0.0f);
      high = max(high + bias.high, 0.0f);
    }
    store_line(low, high, out + (get_global_id(2) * rows + row) * outputs + left, columns);
  }
}
