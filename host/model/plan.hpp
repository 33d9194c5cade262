#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "model/problem.hpp"

namespace clbench {

/// A problem's buffer, passed as the image that its spec describes.
struct Image {
  std::string buffer;
};

/// Room for a `__local` pointer argument.
struct LocalMemory {
  std::uint64_t bytes = 0;
};

/// A kernel argument. A string names a buffer of the problem or a scratch buffer of the plan.
using Argument = std::variant<std::string, Image, LocalMemory, std::int32_t, std::uint32_t,
                              std::int64_t, std::uint64_t, float, double>;

struct Launch {
  std::string kernel;
  std::vector<std::uint64_t> global;  ///< One to three dimensions, multiples of `local`.
  std::vector<std::uint64_t> local;
  std::vector<Argument> arguments;
};

/// Sets a buffer to zero.
struct Clear {
  std::string buffer;
};

/// Copies a whole buffer between the host and the device; their places give the direction.
struct Copy {
  std::string from;
  std::string to;
  bool mapped = false;      ///< Maps the device's buffer and copies with the CPU.
  bool concurrent = false;  ///< Runs on a second queue, alongside the steps after it.
};

/// Compiles the plan's source afresh, past any cache in the driver, for the launches after it.
struct Rebuild {};

using Step = std::variant<Launch, Clear, Copy, Rebuild>;

struct Scratch {
  std::string name;
  std::uint64_t bytes = 0;
};

/// One way for a device to solve a problem. Plans of one variant are candidates: each is tried,
/// and the fastest is measured afresh.
struct Plan {
  std::string variant;
  std::string source;  ///< A file in cl_kernels/; empty if nothing is launched.
  /// Definitions for the compiler, kept in the row. Sizes belong in arguments, so that one build
  /// serves them all.
  Params params;
  std::vector<Scratch> scratch;
  std::vector<Step> steps;
  std::vector<Launch> warm_up;  ///< Run off the clock, before each checked run.
  /// Why the device cannot run this plan at all; the row is then `unsupported`.
  std::string unsupported;
  /// The plan uses a feature that the device does not list, so that a failed build or check means
  /// `unsupported`. This is the reason to give.
  std::string unsupported_if_failing;
  /// Where `source` lies if it is a user's own. Such code is also checked for overwriting inputs.
  std::string own_folder;
  /// The OpenCL C type of each buffer's elements, where that is declared.
  std::map<std::string, std::string> element_types;
};

}  // namespace clbench
