#pragma once

#include <functional>

#include "opencl/session.hpp"

namespace clbench::opencl {

/// Gives the memory object behind a buffer or image argument.
using FindMemory = std::function<cl_mem(const Argument&)>;

/// The launch's kernel with its arguments set. Throws a RowError if they do not suit it, and a
/// DoesNotFit if the built kernel cannot have the launch's work-group or its local memory.
cl::Kernel bind_kernel(const Session& session, const cl::Program& program, const Plan& plan,
                       const Launch& launch, const FindMemory& find_memory);

}  // namespace clbench::opencl
