// A forward pass of a convolutional classifier: what its variants share, and the `direct` one.
// The `tuned` variant is in convnet_card.cl and convnet_cpu.cl.
//
// HIDDEN, CLASSES  the widths of the two dense layers
// CLASSIFY_WG      work-items a group of `classify`
//
// Activations are stored as [image][y][x][channel]. Every layer is a matrix product, with a row for
// each pixel, a column for each output channel, and a depth of 3 x 3 taps of the input channels. A
// dense layer is the case of one pixel and one tap. Weights are stored as [depth][column], followed
// by a line of biases.

#include "real.cl"

typedef struct {
  __global const float* in;
  __global const float* weights;
  uint rows;
  uint side;
  uint inputs;
  uint outputs;
  uint depth;
  uint pool;  // 1 if the layer ends in a maximum over 2 x 2 pixels.
} Layer;

#define LAYER_PARAMETERS                                                                         \
  __global const float *restrict in, __global const float *restrict weights,                     \
      __global float *restrict out, uint rows, uint side, uint inputs, uint outputs, uint depth, \
      uint pool
#define LAYER \
  { in, weights, rows, side, inputs, outputs, depth, pool }

// The 3 x 3 pixels that a row of the product reads.
typedef struct {
  int corner;  // The offset of the first, which may lie outside the image.
  uint taps;   // A bit for each that lies inside; the others count as 0.
} Patch;

// In a pooling layer four consecutive rows form a square, so that whoever computes them can take
// their maximum in registers.
INLINE Patch locate_patch(const Layer* layer, uint row) {
  const uint side = layer->side;
  row = min(row, layer->rows - 1);
  if (side == 1) return (Patch){row * layer->inputs, 1};
  const uint line = layer->pool ? row / (2 * side) * 2 + row / 2 % 2 : row / side;
  const uint x = layer->pool ? row % (2 * side) / 4 * 2 + row % 2 : row % side;
  const uint y = line % side;
  const uint across = 2 | (x > 0 ? 1 : 0) | (x + 1 < side ? 4 : 0);
  return (Patch){((line - 1) * side + x - 1) * layer->inputs,
                 across << 3 | (y > 0 ? across : 0) | (y + 1 < side ? across << 6 : 0)};
}

INLINE int tap_offset(const Layer* layer, uint tap) {
  return (tap / 3 * layer->side + tap % 3) * layer->inputs;
}

// One output a work-item, with two loads for each multiplication.
__kernel void layer_direct(LAYER_PARAMETERS) {
  const Layer layer = LAYER;
  const uint item = get_global_id(0);
  const uint window = pool ? 4 : 1;
  const uint column = item % outputs;
  const uint first = item / outputs * window;
  if (first >= rows) return;
  float largest = -INFINITY;
  for (uint row = first; row < first + window; ++row) {
    const Patch patch = locate_patch(&layer, row);
    float sum = 0;
    for (uint tap = 0; tap < 9; ++tap) {
      if ((patch.taps >> tap & 1) == 0) continue;
      __global const float* const pixel = in + (patch.corner + tap_offset(&layer, tap));
      for (uint c = 0; c < inputs; ++c)
        sum += pixel[c] * weights[(tap * inputs + c) * outputs + column];
    }
    largest = max(largest, sum);
  }
  // A dense layer leaves its bias and ReLU to `classify`.
  out[item] = side == 1 ? largest : max(largest + weights[depth * outputs + column], 0.0f);
}

#define LOADS_IN_FLIGHT 16
#define CLASS_PARTS 16

// A work-group an image: adds up the `slices` partial sums of the hidden layer, then applies its
// bias and ReLU, the last layer and softmax.
KERNEL(CLASSIFY_WG)
classify(__global const float* restrict partial_sums, uint slices,
         __global const float* restrict hidden_weights, uint hidden_depth,
         __global const float* restrict weights, __global float* restrict probabilities) {
  __local float hidden[HIDDEN];
  __local float parts[CLASS_PARTS * CLASSES];
  __local float logits[CLASSES];
  const uint image = get_group_id(0);
  const uint item = get_local_id(0);

  for (uint h = item; h < HIDDEN; h += CLASSIFY_WG) {
    float sum = hidden_weights[hidden_depth * HIDDEN + h];
    for (uint first = 0; first < slices; first += LOADS_IN_FLIGHT) {
      float terms[LOADS_IN_FLIGHT];
      UNROLL for (uint k = 0; k < LOADS_IN_FLIGHT; ++k) {
        const uint line = min(first + k, slices - 1) * (uint)get_num_groups(0) + image;
        terms[k] = partial_sums[line * HIDDEN + h];
      }
      UNROLL for (uint k = 0; k < LOADS_IN_FLIGHT; ++k) sum += first + k < slices ? terms[k] : 0;
    }
    hidden[h] = max(sum, 0.0f);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint part = item; part < CLASS_PARTS * CLASSES; part += CLASSIFY_WG) {
    float sum = 0;
    UNROLL for (uint first = 0; first < HIDDEN; first += CLASS_PARTS) {
      const uint h = first + part / CLASSES;
      if (h < HIDDEN) sum += hidden[h] * weights[first * CLASSES + part];
    }
    parts[part] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint c = item; c < CLASSES; c += CLASSIFY_WG) {
    float sum = weights[HIDDEN * CLASSES + c];
    for (uint part = 0; part < CLASS_PARTS; ++part) sum += parts[part * CLASSES + c];
    logits[c] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint c = item; c < CLASSES; c += CLASSIFY_WG) {
    float sum = 0;
    for (uint other = 0; other < CLASSES; ++other) sum += exp(logits[other] - logits[c]);
    probabilities[image * CLASSES + c] = 1 / sum;
  }
}
