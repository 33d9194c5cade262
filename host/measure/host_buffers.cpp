#include "measure/host_buffers.hpp"

#include "model/errors.hpp"

namespace clbench {

HostBuffers::HostBuffers(std::vector<BufferSpec> specs) : specs_(std::move(specs)) {
  for (const BufferSpec& spec : specs_)
    view_.add(spec.name, memory_.emplace_back(spec.bytes).span());
}

void HostBuffers::poison_outputs(std::byte fill) {
  for (const BufferSpec& spec : specs_) {
    if (spec.role == Role::output) parallel_fill(view_.get<std::byte>(spec.name), fill);
  }
}

void HostBuffers::check_guards() {
  for (std::size_t i = 0; i < specs_.size(); ++i) {
    if (!memory_[i].check_guards()) {
      throw RowError(Status::wrong, "wrote outside the buffer '" + specs_[i].name + "'");
    }
  }
}

}  // namespace clbench
