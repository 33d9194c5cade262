#pragma once

// What the parent and a worker say to each other: one line of JSON a message.

#include <set>
#include <string>
#include <vector>

#include "manifest/suite.hpp"
#include "model/result.hpp"
#include "tuning/candidates.hpp"
#include "tuning/screening.hpp"

namespace clbench {

/// The parent's first line. After that it only answers rows, with an empty line, once they are
/// saved: saving then never competes with a measurement.
struct Assignment {
  bool discover = false;  ///< List the devices, and do nothing else.
  RunOptions options;
  std::uint64_t seed = 1;
  std::vector<std::string> kernel_folders;
  std::vector<ManifestText> manifests;
  HostInfo host;
  DeviceInfo device;
  std::size_t device_index = 0;  ///< Among its driver's devices.
  bool measure_peaks = true;
  std::size_t first_task = 0;
  std::set<std::string> settled;  ///< The test_ids of rows that must not be tried again.
  std::vector<Pin> pins;
  Screening screening;  ///< If it has candidates, try them on the first task and do nothing else.
  double load_window_s = 0;  ///< If above 0, carry the first task as a load and do nothing else.
};

/// A worker's message. Each kind uses the members named beside it.
struct Report {
  enum class Kind {
    alive,
    devices,  ///< devices, notes
    peaks,    ///< host, devices (the one measured), notes
    begin,    ///< task, row
    row,      ///< task, row, samples
    lost,     ///< notes (the reason); the worker then ends
    done,
  };
  Kind kind = Kind::alive;
  std::size_t task = 0;
  Row row;
  Samples samples;
  HostInfo host;
  std::vector<DeviceInfo> devices;
  std::vector<std::string> notes;
};

std::string encode(const Assignment& assignment);
std::string encode(const Report& report);

/// These throw a std::exception for a line that is not such a message.
Assignment decode_assignment(const std::string& line);
Report decode_report(const std::string& line);

}  // namespace clbench
