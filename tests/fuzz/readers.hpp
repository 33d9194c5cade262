#pragma once

#include <string>

namespace clbench {

/// How many of the readers of manifests, tuning files and result files take these bytes.
int readers_that_take(const std::string& bytes);

}  // namespace clbench
