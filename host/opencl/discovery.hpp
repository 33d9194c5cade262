#pragma once

#include "opencl/api.hpp"
#include "opencl/opencl.hpp"

namespace clbench::opencl {

/// As `discover`, with each device's handle.
Discovery discover(std::vector<cl_device_id>& handles);

}  // namespace clbench::opencl
