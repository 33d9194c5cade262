#pragma once

#include <functional>

namespace clbench {

/// What the chosen command does. It returns the exit status.
using Action = std::function<int()>;

}  // namespace clbench
