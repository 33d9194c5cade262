#pragma once

#include <string>
#include <vector>

#include "measure/case_runner.hpp"

namespace clbench {

/// The short measure of peaks: sets `bench.device.peaks`. Returns a note for each peak that it
/// could not find.
std::vector<std::string> measure_peaks(Bench& bench, const HostInfo& host);

}  // namespace clbench
