#pragma once

namespace clbench {

/// Prints the cards, the drivers and what to fix, and returns the exit status.
int run_doctor(double timeout_s);

}  // namespace clbench
