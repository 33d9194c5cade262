#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/problem.hpp"

namespace clbench::opencl {

/// The text of a kernel file from the first of `folders` that has it, with each `#include "FILE"`
/// expanded once. #line directives keep the compiler's messages true to the files. Throws a
/// RowError for a file that is in none of the folders.
std::string load_source(const std::string& name, const std::vector<std::filesystem::path>& folders);

/// The compiler's options for a plan with these parameters.
std::string build_options(const Params& params);

}  // namespace clbench::opencl
