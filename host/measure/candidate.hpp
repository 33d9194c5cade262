#pragma once

#include <string>
#include <vector>

#include "model/suite.hpp"

namespace clbench {

/// One way to fill a row: a plan on a device, or a rung at a thread count on the host.
struct Candidate {
  Plan plan;
  Rung rung;
  int threads = 0;
};

/// The candidates for one row.
struct Contender {
  std::string variant;
  bool leading = false;
  std::vector<Candidate> candidates;
};

/// Every row that `device` has for a case, in the suite's order.
std::vector<Contender> contenders(const Suite& suite, Case c, const DeviceInfo& device);

}  // namespace clbench
