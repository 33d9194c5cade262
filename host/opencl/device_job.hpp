#pragma once

#include "opencl/device_stage.hpp"

namespace clbench::opencl {

/// Builds the plan and binds it to the stage's buffers.
std::unique_ptr<Job> make_device_job(DeviceStage& stage, const Plan& plan);

}  // namespace clbench::opencl
