#pragma once

#include "measure/executor.hpp"

namespace clbench {

/// Runs rungs on the host's own buffers.
std::unique_ptr<Executor> make_host_executor();

/// The host as the device of its result file.
DeviceInfo host_device(const HostInfo& host);

}  // namespace clbench
