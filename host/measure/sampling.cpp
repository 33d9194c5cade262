#include "measure/sampling.hpp"

#include <algorithm>
#include <cmath>

#include "stats/median.hpp"

namespace clbench {
namespace {

/// Shorter samples would be dominated by timer resolution and interrupts.
constexpr double kShortestSampleS = 250e-6;

std::uint64_t repeats_for(double run_s) {
  return static_cast<std::uint64_t>(std::ceil(kShortestSampleS / std::max(run_s, 1e-8)));
}

/// Returns the best time for one run. A first run that outlasts the budget is warm-up enough.
double warm_up(const Run& run, double budget_s, double first_s) {
  std::vector<double> times = {first_s};
  for (double spent_s = first_s; spent_s < budget_s && !has_settled(times);) {
    const std::uint64_t repeats = repeats_for(times.back());
    const double wall_s = run(repeats).wall_s;
    times.push_back(wall_s / static_cast<double>(repeats));
    spent_s += wall_s;
  }
  return std::ranges::min(times);
}

}  // namespace

Sampled sample(const Run& run, const StoppingRule& rule, double first_s) {
  // A first run may include lazy compilation, so only a second shows that the work itself is slow.
  const double second_s = first_s < rule.limit_s / 2 ? run(1).wall_s : first_s;
  Sampled sampled{.repeats = repeats_for(warm_up(run, rule.budget_s / 2, second_s))};
  double spent_s = 0;
  while (true) {
    const Times times = run(sampled.repeats);
    const auto runs = static_cast<double>(sampled.repeats);
    if (times.wall_s < kShortestSampleS / 4 && sampled.wall_s.empty() && runs < 1e4) {
      sampled.repeats = repeats_for(times.wall_s / runs);
      continue;
    }
    sampled.wall_s.push_back(times.wall_s / runs);
    if (times.kernel_s) sampled.kernel_s.push_back(*times.kernel_s / runs);
    if (times.enqueue_s) sampled.enqueue_s.push_back(*times.enqueue_s / runs);
    spent_s += times.wall_s;
    if (const auto reason = should_stop(rule, sampled.wall_s, spent_s)) {
      sampled.stop_reason = *reason;
      break;
    }
  }
  for (auto* clock : {&sampled.kernel_s, &sampled.enqueue_s}) {
    if (clock->size() != sampled.wall_s.size()) clock->clear();
  }
  return sampled;
}

bool timer_is_plausible(const Sampled& sampled) {
  constexpr double kShortestKernelS = 100e-9;
  constexpr double kLongestLaunchS = 300e-6;
  // Other load can delay the host's wake-up in any one sample, so one close match is enough.
  bool matched = false;
  for (std::size_t i = 0; i < sampled.kernel_s.size(); ++i) {
    const double device_s = sampled.kernel_s[i];
    const double host_s = sampled.wall_s[i];
    if (!(device_s >= kShortestKernelS && device_s <= 1.02 * host_s)) return false;
    matched = matched || device_s >= 0.9 * host_s - kLongestLaunchS;
  }
  return matched;
}

Timing summarise(const std::vector<double>& samples) {
  if (samples.empty()) return {};
  const auto interval = median_interval(samples);
  if (!interval) return {median(samples)};
  return {median(samples), interval->low, interval->high};
}

}  // namespace clbench
