// Resamples a square float32 image: out[i] is the mean of four bilinear samples around the point
// (x[i], y[i]). Pixel centres lie at whole numbers plus a half, and the edge repeats outwards.
// lanes.cl explains the parameter.

#include "lanes.cl"

// The four samples lie on a rotated grid, as in 4x anti-aliasing.
#define MEAN_OF_TAPS(sample, x, y)                                            \
  (0.25f * (sample(x - 0.125f, y - 0.375f) + sample(x + 0.375f, y - 0.125f) + \
            sample(x - 0.375f, y + 0.125f) + sample(x + 0.125f, y + 0.375f)))

// By hand, a sample takes four loads and about twenty other instructions.
INLINE floatv bilinear(__global const float* image, int side, floatv x, floatv y) {
  x = clamp(x - 0.5f, 0.0f, side - 1.0f);
  y = clamp(y - 0.5f, 0.0f, side - 1.0f);
  const intv left = min(convert_intv(x), (intv)(side - 2));
  const intv top = min(convert_intv(y), (intv)(side - 2));
  const floatv across = x - convert_floatv(left);
  const intv at = top * side + left;
  const floatv upper = mix(GATHER(image, at), GATHER(image + 1, at), across);
  const floatv lower = mix(GATHER(image + side, at), GATHER(image + side + 1, at), across);
  return mix(upper, lower, y - convert_floatv(top));
}

// The n points form rows of `side`. Work-groups are patches of them, and so read patches of the
// image where the points are coherent.
__kernel void resample_manual(__global const float* restrict image,
                              __global const float* restrict xs, __global const float* restrict ys,
                              __global float* restrict out, int side, uint n) {
  const uint column = get_global_id(0) * LANES;
  const uint i = get_global_id(1) * side + column;
  if (column >= side || i >= n) return;
#define BY_HAND(x, y) bilinear(image, side, x, y)
  const uint count = min(side - column, n - i);
  if (count >= LANES) {
    const floatv x = LOAD_LANES(xs + i);
    const floatv y = LOAD_LANES(ys + i);
    STORE_LANES(MEAN_OF_TAPS(BY_HAND, x, y), out + i);
  } else {
    const uintv at = i + min(LANE_NUMBERS, (uintv)(count - 1));
    const floatv x = GATHER(xs, at);
    const floatv y = GATHER(ys, at);
    float means[LANES];
    STORE_LANES(MEAN_OF_TAPS(BY_HAND, x, y), means);
    for (uint lane = 0; lane < count; ++lane) out[i + lane] = means[lane];
  }
}

#ifdef __IMAGE_SUPPORT__
__constant sampler_t kBilinear =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

// A card's texture units address, clamp and filter in one instruction, on an image that is stored
// in small squares. A CPU device has to imitate them.
__kernel void resample_sampler(__read_only image2d_t image, __global const float* restrict xs,
                               __global const float* restrict ys, __global float* restrict out,
                               int side, uint n) {
  const uint column = get_global_id(0);
  const uint i = get_global_id(1) * side + column;
  if (column >= side || i >= n) return;
#define BY_SAMPLER(u, v) read_imagef(image, kBilinear, (float2)(u, v)).x
  const float x = xs[i];
  const float y = ys[i];
  out[i] = MEAN_OF_TAPS(BY_SAMPLER, x, y);
}
#endif
