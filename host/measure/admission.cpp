#include "measure/admission.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/size.hpp"

namespace clbench {
namespace {

/// In doubles, which no size can overflow.
struct Footprint {
  double host = 0;
  double device = 0;
  double largest_allocation = 0;
};

Footprint footprint(const Problem& problem, const Contender& contender, const DeviceInfo& device) {
  Footprint need;
  const auto allocate = [&](double& total, std::uint64_t bytes) {
    total += static_cast<double>(bytes);
    need.largest_allocation =
        std::max(need.largest_allocation, static_cast<double>(bytes) + 2 * kGuardBytes);
  };
  for (const BufferSpec& spec : problem.buffers) {
    need.host += static_cast<double>(spec.bytes) * (spec.place == Place::pinned ? 2 : 1);
    if (spec.place == Place::device) allocate(need.device, spec.bytes);
    if (spec.image) allocate(need.device, spec.bytes);
  }
  double most_scratch = 0;
  for (const Candidate& candidate : contender.candidates) {
    auto scratch = static_cast<double>(candidate.rung.scratch_bytes);
    for (const Scratch& one : candidate.plan.scratch) allocate(scratch, one.bytes);
    most_scratch = std::max(most_scratch, scratch);
  }
  if (device.is_host()) return {need.host + most_scratch};
  need.device += most_scratch;
  if (device.limits.unified_memory) need.host += need.device;
  return need;
}

std::string memory_obstacle(const Bench& bench, const Footprint& need) {
  const auto excess = [](double bytes, std::string_view what, double limit, std::string_view how) {
    return fmt::format("needs {} {}, and {} {}", format_bytes(bytes), what, format_bytes(limit),
                       how);
  };
  const DeviceLimits& limits = bench.device.limits;
  const auto most = static_cast<double>(limits.max_allocation_bytes);
  if (need.largest_allocation > most) {
    return excess(need.largest_allocation, "in one buffer with its guard zones", most,
                  "is the device's limit");
  }
  // The driver and the display keep some of a card's memory.
  const double usable = 0.9 * static_cast<double>(limits.memory_bytes);
  if (need.device > usable) return excess(need.device, "of device memory", usable, "is usable");
  const double allowed = static_cast<double>(bench.free_memory_bytes()) / 2;
  if (need.host > allowed) {
    return excess(need.host, "of host memory", allowed, "is half of what is free");
  }
  return {};
}

std::string time_obstacle(const Bench& bench, const Row& row) {
  constexpr double kWatchdogS = 1.5;  // Display drivers reset a card after about two seconds.
  const double predicted_s = bench.forecast.predict_s(row).value_or(0);
  if (bench.device.limits.watchdog && predicted_s > kWatchdogS) {
    return fmt::format("predicted to take {:.1f} s a run, which a display's watchdog may cut off",
                       predicted_s);
  }
  if (predicted_s <= bench.policy.longest_run_s) return {};
  return fmt::format(
      "predicted to take {:.1f} s a run, over the {:g} s allowed; --full allows half of --timeout",
      predicted_s, bench.policy.longest_run_s);
}

}  // namespace

std::optional<RowError> obstacle(const Bench& bench, const Problem& problem,
                                 const Contender& contender, const Row& row) {
  const auto supported = [](const Candidate& one) { return one.plan.unsupported.empty(); };
  if (std::ranges::none_of(contender.candidates, supported)) {
    return RowError(Status::unsupported, contender.candidates.front().plan.unsupported);
  }
  std::string reason = memory_obstacle(bench, footprint(problem, contender, bench.device));
  if (reason.empty()) reason = time_obstacle(bench, row);
  if (reason.empty()) return std::nullopt;
  return RowError(Status::skipped, reason);
}

bool pinned_copy_fits(const Bench& bench, const Problem& problem) {
  // The buffers are allocated by now: 2 * bytes <= (free + bytes) / 2.
  return 3 * footprint(problem, {}, bench.device).host <=
         static_cast<double>(bench.free_memory_bytes());
}

}  // namespace clbench
