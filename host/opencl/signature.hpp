#pragma once

#include "opencl/session.hpp"

namespace clbench::opencl {

/// Why argument `index` of `launch` does not suit the built kernel's parameter. Empty if it does,
/// or if the driver does not describe parameters.
std::string argument_mismatch(const cl::Kernel& kernel, cl_uint index, const Launch& launch,
                              const Plan& plan);

/// The kernel's parameters in parentheses, after a space; empty if the driver does not tell.
std::string parameter_list(const cl::Kernel& kernel, cl_uint count);

}  // namespace clbench::opencl
