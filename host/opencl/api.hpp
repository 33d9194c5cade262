#pragma once

// The OpenCL 1.2 API, for this folder alone.

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <string>

namespace clbench::opencl {

/// As `clFinish failed: CL_OUT_OF_RESOURCES (-5)`.
std::string describe(const char* call, cl_int code);

/// Throws what the harness expects for this error: a skipped row if memory ran out while
/// `allocating`, and otherwise a DeviceLost, as many drivers stay broken after any error.
[[noreturn]] void rethrow(const cl::Error& error, bool allocating);

template <class Action>
auto checked(const Action& action, bool allocating = false) {
  try {
    return action();
  } catch (const cl::Error& error) {
    rethrow(error, allocating);
  }
}

/// For calls that allocate, or make first use of a buffer: drivers often put off the one until the
/// other.
template <class Action>
auto allocating(const Action& action) {
  return checked(action, true);
}

}  // namespace clbench::opencl
