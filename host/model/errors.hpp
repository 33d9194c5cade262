#pragma once

#include <stdexcept>
#include <string>

#include "model/status.hpp"

namespace clbench {

/// Exit statuses. Scripts rely on these numbers.
enum ExitStatus : int {
  kExitOk = 0,
  kExitFailure = 1,
  kExitUsage = 2,
  kExitNoDevice = 3,
  kExitInterrupted = 130,
};

/// Bad arguments or a bad input file. The message is one line for the user.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Ends one row with a status other than `ok`. The message becomes the row's reason.
struct RowError : std::runtime_error {
  RowError(Status outcome, const std::string& reason)
      : std::runtime_error(reason), status(outcome) {}
  Status status;
};

}  // namespace clbench
