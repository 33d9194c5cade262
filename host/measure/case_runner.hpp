#pragma once

#include <functional>
#include <string>
#include <vector>

#include "measure/executor.hpp"
#include "measure/forecast.hpp"
#include "measure/policy.hpp"
#include "measure/rows.hpp"

namespace clbench {

/// Hears how measuring goes.
struct Observer {
  /// What follows, up to the next call, is done for this row: a crash would be its crash.
  std::function<void(const Row&)> begin = [](const Row&) {};
  /// A build or a sample has ended.
  std::function<void()> alive = [] {};
  /// A finished row. It comes again if it gains end-to-end times.
  std::function<void(const Measured&)> row;
};

/// Everything that lasts from one case to the next on one device.
struct Bench {
  Executor& executor;
  DeviceInfo device;
  Policy policy;
  Observer observer;
  std::function<std::uint64_t()> free_memory_bytes;
  bool reads_timer = true;  ///< Otherwise every figure comes from the host's clock.
  Forecast forecast;
};

/// Where `c` is far above a middle size of its series, runs that size unreported, so that the
/// forecast can skip what would outlast the deadline. For sizes that the user chose.
void scout(Bench& bench, const Suite& suite, const Case& c,
           const std::vector<std::string>& variants);

/// Verifies and measures one case, and reports a row for each of `variants`.
/// A DeviceLost passes through, and belongs to the row last begun.
void measure_case(Bench& bench, const Suite& suite, const Case& c,
                  const std::vector<std::string>& variants);

}  // namespace clbench
