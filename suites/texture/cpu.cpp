#include "suites/texture/cpu.hpp"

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

using Tag = hn::ScalableTag<float>;
using IndexTag = hn::RebindToSigned<Tag>;
using Floats = hn::Vec<Tag>;

HWY_INLINE Floats mix(Floats from, Floats to, Floats weight) {
  return hn::MulAdd(hn::Sub(to, from), weight, from);
}

/// Mixes pixels[at] with pixels[at + 1] in each lane.
HWY_INLINE Floats mix_pair(const float* pixels, hn::Vec<IndexTag> at, Floats weight) {
  const Tag d;
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  // A gather costs by the element, so fetching both pixels as one element halves the cost.
  const hn::Repartition<std::int64_t, Tag> wide;
  const hn::Half<IndexTag> half;
  const auto* const pairs = reinterpret_cast<const std::int64_t*>(pixels);
  const auto bytes = hn::ShiftLeft<2>(at);
  const auto low =
      hn::BitCast(d, hn::GatherOffset(wide, pairs, hn::PromoteTo(wide, hn::LowerHalf(half, bytes))));
  const auto high =
      hn::BitCast(d, hn::GatherOffset(wide, pairs, hn::PromoteTo(wide, hn::UpperHalf(half, bytes))));
  return mix(hn::ConcatEven(d, high, low), hn::ConcatOdd(d, high, low), weight);
#else
  return mix(hn::GatherIndex(d, pixels, at), hn::GatherIndex(d, pixels + 1, at), weight);
#endif
}

/// Scene::bilinear, but with pixel centres at whole numbers.
HWY_INLINE Floats bilinear(const Scene& scene, Floats u, Floats v) {
  const Tag d;
  const IndexTag di;
  const auto last = hn::Set(d, static_cast<float>(scene.side - 1));
  u = hn::Min(hn::Max(u, hn::Zero(d)), last);
  v = hn::Min(hn::Max(v, hn::Zero(d)), last);
  const auto last_corner = hn::Set(d, static_cast<float>(scene.side - 2));
  const auto left = hn::Min(hn::Floor(u), last_corner);
  const auto top = hn::Min(hn::Floor(v), last_corner);
  const auto at =
      hn::Add(hn::Mul(hn::ConvertTo(di, top), hn::Set(di, scene.side)), hn::ConvertTo(di, left));
  const auto across = hn::Sub(u, left);
  return mix(mix_pair(scene.image, at, across), mix_pair(scene.image + scene.side, at, across),
             hn::Sub(v, top));
}

/// Asks for the three rows of pixels under each of `count` points.
HWY_INLINE void prefetch(const Scene& scene, std::size_t first, std::size_t count) {
  const std::ptrdiff_t side = scene.side;
  for (std::size_t i = first; i < first + count; ++i) {
    const float* const pixel = scene.image + static_cast<std::ptrdiff_t>(scene.y[i]) * side +
                               static_cast<std::ptrdiff_t>(scene.x[i]);
    __builtin_prefetch(pixel - side, 0, 2);
    __builtin_prefetch(pixel, 0, 2);
    __builtin_prefetch(pixel + side, 0, 2);
  }
}

}  // namespace

void resample_simd(Scene scene, bool prefetching, float* out, Share share) {
  constexpr std::size_t kAhead = 32;
  const Tag d;
  const std::size_t lanes = hn::Lanes(d);
  std::size_t i = share.begin;
  for (; i + lanes <= share.end; i += lanes) {
    if (prefetching && i + kAhead + lanes <= share.end) prefetch(scene, i + kAhead, lanes);
    const auto x = hn::Load(d, scene.x + i);
    const auto y = hn::Load(d, scene.y + i);
    auto sum = hn::Zero(d);
#pragma GCC unroll 4
    for (const Tap tap : kTaps) {
      sum = hn::Add(sum, bilinear(scene, hn::Add(x, hn::Set(d, tap.x - 0.5F)),
                                  hn::Add(y, hn::Set(d, tap.y - 0.5F))));
    }
    hn::Store(hn::Mul(sum, hn::Set(d, 1.0F / kTaps.size())), d, out + i);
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

Rung simd_rung(const std::string& name, bool prefetching) {
  const auto prepare = [=](const Buffers& buffers, int threads) -> Rung::Work {
    const auto out = buffers.get<float>("out");
    const std::function<void(Share)> part = [=, scene = Scene(buffers)](Share share) {
      HWY_DYNAMIC_DISPATCH(resample_simd)(scene, prefetching, out.data(), share);
    };
    return [=] { parallel_shares(out.size(), 64, threads, part); };
  };
  return {name, name == rung::kOpenmp, prepare, {{"prefetch", prefetching ? "1" : "0"}}};
}

}  // namespace

std::vector<Rung> rungs(Points points) {
  std::vector<Rung> all = {{rung::kSerial, false, serial}};
  for (const char* name : {rung::kSimd, rung::kOpenmp}) {
    all.push_back(simd_rung(name, false));
    if (points == Points::scattered) all.push_back(simd_rung(name, true));
  }
  return all;
}

}  // namespace clbench::texture
#endif
