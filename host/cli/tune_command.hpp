#pragma once

#include "cli/run_command.hpp"

namespace clbench {

/// The options of `tune`, as they were typed.
struct TuneArguments {
  RunArguments cases;
  std::string budget = "300";
  std::string output;
};

int tune_command(const TuneArguments& arguments);

}  // namespace clbench
