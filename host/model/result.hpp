#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/device.hpp"
#include "model/row.hpp"

namespace clbench {

inline constexpr int kFormatVersion = 1;

struct BuildInfo {
  std::string version;
  std::string commit;
  std::string compiler;
  std::string build_type;
  bool operator==(const BuildInfo&) const = default;
};

/// What the user chose to run. It holds no paths, as it goes into result files.
struct RunOptions {
  std::string mode = "default";  ///< `quick`, `default` or `full`.
  std::vector<std::string> devices;
  std::vector<std::string> suites;
  std::vector<std::string> variants;
  std::vector<std::uint64_t> sizes;
  std::map<std::string, std::vector<std::string>> axes;
  int threads = 0;  ///< 0 for all usable cores.
  double timeout_s = 60;
  bool operator==(const RunOptions&) const = default;
};

struct RunInfo {
  std::string id;
  std::string started;  ///< UTC, as 2026-01-31T09:30:00Z.
  double duration_s = 0;
  bool complete = false;
  std::string label;
  std::uint64_t seed = 1;
  RunOptions options;
  bool operator==(const RunInfo&) const = default;
};

/// Seconds for one run of the work, a sample each, in the order taken, by clock name.
using Samples = std::map<std::string, std::vector<double>>;

/// From what size a device beats the CPU for good, for one series of cases on one clock.
struct BreakEven {
  std::string suite;
  std::string type;
  std::string input;
  std::string axes;
  std::string clock;
  std::string outcome;                     ///< `always`, `from_size`, `never` or `unmeasured`.
  std::optional<std::int64_t> size_below;  ///< The largest size at which the CPU wins.
  std::optional<std::int64_t> size_above;  ///< The size from which the device always wins.
  bool operator==(const BreakEven&) const = default;
};

/// One file: one device, or the host, in one run.
struct Result {
  BuildInfo clbench;
  RunInfo run;
  HostInfo host;
  DeviceInfo device;
  std::vector<Row> rows;
  std::map<std::string, Samples> samples;  ///< By test_id.
  std::vector<BreakEven> break_even;
  bool operator==(const Result&) const = default;
};

/// Removes the machine's name, and the device's UUID and PCI address. `alias` stands for the name.
void anonymise(Result& result, const std::string& alias = "anonymous");

}  // namespace clbench
