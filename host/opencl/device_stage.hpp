#pragma once

#include <map>

#include "measure/executor.hpp"
#include "opencl/device_buffer.hpp"

namespace clbench::opencl {

/// A problem's buffers on an OpenCL device.
class DeviceStage final : public Stage {
 public:
  DeviceStage(Session& opened, HostBuffers& host_buffers);

  void load() override;
  std::unique_ptr<Job> prepare(const Candidate& candidate) override;

  /// Throws a RowError if the problem has no such buffer.
  [[nodiscard]] const BufferSpec& spec(const std::string& name) const;

  /// The buffer's copy in ordinary or in pinned host memory.
  std::span<std::byte> on_host(const BufferSpec& buffer, Place place);

  /// The buffer as an image, made and filled on first use.
  const cl::Image2D& image(const BufferSpec& buffer);
  void enqueue_image_write(const BufferSpec& buffer, const std::byte* from);
  void enqueue_image_poison(const BufferSpec& buffer);

  Session& session;
  HostBuffers& host;
  std::map<std::string, DeviceBuffer> buffers;  ///< Those whose place is the device.

 private:
  std::map<std::string, cl::Image2D> images_;
};

}  // namespace clbench::opencl
