// The `tuned` layers on a card: gemm's register tiles, whose left operand is gathered from the
// activations on the way to local memory and never stored as a matrix. Bias, ReLU and pooling
// happen in registers. convnet.cl explains the layout and tile.cl the parameters.

#include "convnet.cl"

typedef struct {
  Layer layer;
  bool whole;  // A slab lies within one tap, and vectors are aligned.
} Operands;

typedef Patch Row;

INLINE Row locate_row(const Operands* operands, uint row) {
  return locate_patch(&operands->layer, row);
}

// The tap that depth k belongs to, and its offset from a patch's corner, without a division. The
// three taps of a line are adjacent in memory.
INLINE uint2 locate_depth(const Layer* layer, uint k) {
  const uint inputs = layer->inputs;
  const uint line = (k >= 3 * inputs) + (k >= 6 * inputs);
  const uint along = k - line * 3 * inputs;
  return (uint2)(line * 3 + (along >= inputs) + (along >= 2 * inputs),
                 line * layer->side * inputs + along);
}

INLINE float fetch_one(const Layer* layer, Row row, uint k) {
  const uint2 at = locate_depth(layer, k);
  return k < layer->depth && (row.taps >> at.x & 1) ? layer->in[row.corner + (int)at.y] : 0;
}

INLINE float4 fetch_a(const Operands* operands, Row row, uint slab, uint k) {
  const Layer* const layer = &operands->layer;
  if (!operands->whole) {
    return (float4)(fetch_one(layer, row, slab + k), fetch_one(layer, row, slab + k + 1),
                    fetch_one(layer, row, slab + k + 2), fetch_one(layer, row, slab + k + 3));
  }
  const uint2 at = locate_depth(layer, slab);
  float4 value = 0;
  if (row.taps >> at.x & 1) {
    value = *(__global const float4*)(layer->in + (row.corner + (int)(at.y + k)));
  }
  return value;
}

INLINE float4 fetch_b(const Operands* operands, uint k, uint column) {
  const Layer* const layer = &operands->layer;
  const uint outputs = layer->outputs;
  if (!operands->whole) {
    return load_within(layer->weights + k * outputs, column, k < layer->depth ? outputs : 0);
  }
  return *(__global const float4*)(layer->weights + (k * outputs + min(column, outputs - 4)));
}

#include "tile.cl"

// Stores four columns of a row of the output.
INLINE void store_four(const Operands* operands, float4 value, __global float* out, uint row,
                       uint column) {
  const uint outputs = operands->layer.outputs;
  __global float* const to = out + (row * outputs + column);
  if (operands->whole) {
    if (column < outputs) *(__global float4*)to = value;
    return;
  }
  if (column < outputs) to[0] = value.x;
  if (column + 1 < outputs) to[1] = value.y;
  if (column + 2 < outputs) to[2] = value.z;
  if (column + 3 < outputs) to[3] = value.w;
}

#define FOUR(sums, i, j) (float4)(sums[i][j], sums[i][j + 1], sums[i][j + 2], sums[i][j + 3])

INLINE void convolve(const Operands* operands, __local Slab* slabs, __global float* out) {
  const Layer* const layer = &operands->layer;
  const uint top = get_group_id(0) * TILE_M;
  const uint left = get_group_id(1) * TILE_N;
  float sums[ITEM_M][ITEM_N];
  multiply_tile(sums, operands, slabs, top, left, 0, layer->depth);

  UNROLL for (uint j = 0; j < ITEM_N; j += 4) {
    const uint column = left + tile_column(j);
    const float4 bias =
        load_within(layer->weights + layer->depth * layer->outputs, column, layer->outputs);
    UNROLL for (uint i = 0; i < ITEM_M; i += 4) {
      const uint row = top + tile_row(i);
      if (row >= layer->rows) continue;  // Sides are even, so rows come in fours.
      float4 largest = 0;
      UNROLL for (uint r = 0; r < 4; ++r) {
        const float4 value = max(FOUR(sums, i + r, j) + bias, 0.0f);
        largest = max(largest, value);
        if (!layer->pool) store_four(operands, value, out, row + r, column);
      }
      if (layer->pool) store_four(operands, largest, out, row / 4, column);
    }
  }
}

// A dense layer has too few tiles to fill a card, so each group takes a slice of the depth.
INLINE void dense(const Operands* operands, __local Slab* slabs, __global float* out, uint slice) {
  const Layer* const layer = &operands->layer;
  const uint top = get_group_id(0) * TILE_M;
  const uint left = get_group_id(1) * TILE_N;
  const uint begin = get_group_id(2) * slice;
  float sums[ITEM_M][ITEM_N];
  multiply_tile(sums, operands, slabs, top, left, begin, min(begin + slice, layer->depth));

  UNROLL for (uint i = 0; i < ITEM_M; ++i) {
    const uint row = top + tile_row(i);
    if (row >= layer->rows) continue;
    UNROLL for (uint j = 0; j < ITEM_N; j += 4) {
      store_four(operands, FOUR(sums, i, j), out, get_group_id(2) * layer->rows + row,
                 left + tile_column(j));
    }
  }
}

#define LAYER_KERNELS(suffix, whole)                        \
  TILE_KERNEL convolve##suffix(LAYER_PARAMETERS) {          \
    __local Slab slabs[2];                                  \
    const Operands operands = {LAYER, whole};               \
    convolve(&operands, slabs, out);                        \
  }                                                         \
  TILE_KERNEL dense##suffix(LAYER_PARAMETERS, uint slice) { \
    __local Slab slabs[2];                                  \
    const Operands operands = {LAYER, whole};               \
    dense(&operands, slabs, out, slice);                    \
  }

LAYER_KERNELS(_whole, true)
LAYER_KERNELS(_ragged, false)
