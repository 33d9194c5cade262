#pragma once

#include <vector>

#include "model/suite.hpp"

namespace clbench {

/// Every built-in suite, in the order in which they run.
std::vector<Suite> built_in_suites();

}  // namespace clbench
