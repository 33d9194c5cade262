#pragma once

// Small experiments that tell one kind of driver fault from another.

#include "opencl/session.hpp"

namespace clbench::opencl {

/// Whether the device can still take a word and give it back.
bool responds(Session& session);

/// `float64`, `float16` or `images`, if the plan uses that feature and the driver can build the
/// simplest kernel without it but not with it. Otherwise empty.
std::string broken_feature(const Session& session, const Plan& plan);

}  // namespace clbench::opencl
