#include "suites/texture/cpu.hpp"

#include <array>
#include <cstring>

#include "cpu/parallel.hpp"
#include "suites/texture/resample.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "suites/texture/cpu.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace clbench::texture::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 16>;
using Floats = hn::Vec<Tag>;

/// The samples of a run of outputs, tap by tap, on their way through three passes.
class Batch {
 public:
  static constexpr std::size_t kOutputs = 64;

  /// Finds each sample's upper left pixel and its weights, as Scene::bilinear does.
  HWY_INLINE void locate(const Scene scene, std::size_t first) {
    const Tag d;
    const hn::RebindToSigned<Tag> di;
    const auto split = [&](const float* points, float offset, float* weights) HWY_ATTR {
      const auto moved = hn::Add(hn::Load(d, points), hn::Set(d, offset - 0.5F));
      const auto inside =
          hn::Min(hn::Max(moved, hn::Zero(d)), hn::Set(d, static_cast<float>(scene.side - 1)));
      const auto pixel = hn::Min(hn::ConvertTo(di, inside), hn::Set(di, scene.side - 2));
      hn::Store(hn::Sub(inside, hn::ConvertTo(d, pixel)), d, weights);
      return pixel;
    };
    for (std::size_t i = 0; i < kOutputs; i += hn::Lanes(d)) {
#pragma GCC unroll 4
      for (std::size_t tap = 0; tap < kTaps.size(); ++tap) {
        const std::size_t s = tap * kOutputs + i;
        const auto left = split(scene.x + first + i, kTaps[tap].x, &across_[s]);
        const auto top = split(scene.y + first + i, kTaps[tap].y, &down_[s]);
        hn::Store(hn::Add(hn::Mul(top, hn::Set(di, scene.side)), left), di, &corners_[s]);
      }
    }
  }

  /// Plain loads of two pixels each beat gather instructions, which some microcode slows
  /// severalfold, and a loop this short keeps many cache misses in flight.
  HWY_INLINE void fetch(const Scene scene) {
#pragma GCC unroll 8
    for (std::size_t s = 0; s < kSamples; ++s) {
      const float* const corner = scene.image + corners_[s];
      std::memcpy(&upper_[2 * s], corner, 2 * sizeof(float));
      std::memcpy(&lower_[2 * s], corner + scene.side, 2 * sizeof(float));
    }
  }

  HWY_INLINE void blend(float* out) const {
    const Tag d;
    for (std::size_t i = 0; i < kOutputs; i += hn::Lanes(d)) {
      auto sum = hn::Zero(d);
#pragma GCC unroll 4
      for (std::size_t tap = 0; tap < kTaps.size(); ++tap) {
        const std::size_t s = tap * kOutputs + i;
        const auto across = hn::Load(d, &across_[s]);
        sum = hn::Add(sum, mix(mix_pairs(&upper_[2 * s], across), mix_pairs(&lower_[2 * s], across),
                               hn::Load(d, &down_[s])));
      }
      hn::Store(hn::Mul(sum, hn::Set(d, 1.0F / kTaps.size())), d, out + i);
    }
  }

 private:
  static constexpr std::size_t kSamples = kOutputs * kTaps.size();

  static HWY_INLINE Floats mix(Floats from, Floats to, Floats weight) {
    return hn::MulAdd(hn::Sub(to, from), weight, from);
  }

  static HWY_INLINE Floats mix_pairs(const float* pairs, Floats weight) {
    Floats left;
    Floats right;
    hn::LoadInterleaved2(Tag(), pairs, left, right);
    return mix(left, right, weight);
  }

  alignas(64) std::array<std::int32_t, kSamples> corners_;
  std::array<float, kSamples> across_;
  std::array<float, kSamples> down_;
  std::array<float, 2 * kSamples> upper_;
  std::array<float, 2 * kSamples> lower_;
};

}  // namespace

void resample_simd(const Scene& scene, float* out, Share share) {
  constexpr std::size_t kAhead = 8 * Batch::kOutputs;
  constexpr std::size_t kLine = 64 / sizeof(float);
  Batch batch;
  std::size_t i = share.begin;
  for (; i + Batch::kOutputs <= share.end; i += Batch::kOutputs) {
    for (std::size_t next = i + kAhead; next < i + kAhead + Batch::kOutputs; next += kLine) {
      __builtin_prefetch(scene.x + next);
      __builtin_prefetch(scene.y + next);
      __builtin_prefetch(out + next, 1);
    }
    batch.locate(scene, i);
    batch.fetch(scene);
    batch.blend(out + i);
  }
  for (; i < share.end; ++i) out[i] = scene.resample<float>(i);
}

}  // namespace clbench::texture::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace clbench::texture {
namespace {

HWY_EXPORT(resample_simd);

Rung::Work serial(const Buffers& buffers, int /*threads*/) {
  return [scene = Scene(buffers), out = buffers.get<float>("out")] {
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = scene.resample<float>(i);
  };
}

Rung::Work simd(const Buffers& buffers, int threads) {
  const auto out = buffers.get<float>("out");
  const std::function<void(Share)> part = [=, scene = Scene(buffers)](Share share) {
    HWY_DYNAMIC_DISPATCH(resample_simd)(scene, out.data(), share);
  };
  return [=] { parallel_shares(out.size(), 64, threads, part); };
}

}  // namespace

std::vector<Rung> rungs() {
  return {{rung::kSerial, false, serial}, {rung::kSimd, false, simd}, {rung::kOpenmp, true, simd}};
}

}  // namespace clbench::texture
#endif
