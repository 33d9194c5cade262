#pragma once

#include <vector>

#include "cpu/memory.hpp"
#include "model/buffers.hpp"

namespace clbench {

/// Owns a problem's buffers in host memory.
class HostBuffers {
 public:
  explicit HostBuffers(std::vector<BufferSpec> specs);

  [[nodiscard]] const Buffers& view() const { return view_; }
  [[nodiscard]] const std::vector<BufferSpec>& specs() const { return specs_; }

  void poison_outputs(std::byte fill = kPoison);

  /// Throws a RowError if anything wrote just outside a buffer.
  void check_guards();

 private:
  std::vector<BufferSpec> specs_;
  std::vector<Memory> memory_;
  Buffers view_;
};

}  // namespace clbench
