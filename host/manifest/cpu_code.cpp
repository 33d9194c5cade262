#include "manifest/cpu_code.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "cpu/memory.hpp"
#include "manifest/arguments.hpp"
#include "manifest/plans.hpp"
#include "model/input_hashes.hpp"
#include "model/status.hpp"
#include "platform/affinity.hpp"
#include "platform/operating_system.hpp"
#include "platform/shared_library.hpp"

namespace clbench::manifest {
namespace {

struct CpuArgument {
  std::string buffer;  ///< Empty for a value.
  std::uint64_t scratch_bytes = 0;
  std::vector<std::byte> value;
};

CpuArgument cpu_argument(const Manifest& manifest, const ArgumentEntry& entry, const Case& c) {
  const Scope scope = untuned_scope_of(manifest, c);
  if (entry.kind != "buffer" && entry.kind != "image") return {.value = pack(entry, scope).bytes};
  Names names;
  for (const Buffer& buffer : manifest.buffers) names.push_back(buffer.name);
  const Buffer& buffer =
      *std::ranges::find(manifest.buffers, buffer_named(entry.node, names, {}), &Buffer::name);
  return {buffer.name, buffer.role ? 0 : spec_of(buffer, c, scope).bytes};
}

Rung::Work bind_call(CpuFunction* function, const std::vector<CpuArgument>& arguments,
                     const Buffers& buffers) {
  std::map<std::string, Memory> scratch;
  std::vector<std::pair<Memory, std::vector<std::byte>>> values;  // Each with its content.
  std::vector<void*> pointers;
  for (const auto& [buffer, scratch_bytes, value] : arguments) {
    if (buffer.empty()) {
      pointers.push_back(values.emplace_back(value.size(), value).first.span().data());
    } else if (scratch_bytes > 0) {
      pointers.push_back(scratch.try_emplace(buffer, scratch_bytes).first->second.span().data());
    } else {
      pointers.push_back(buffers.get<std::byte>(buffer).data());
    }
  }
  return [function, pointers, values, keep = scratch] {
    // The function may use its numbers up, as in counting down its steps.
    for (const auto& [room, value] : values) std::ranges::copy(value, room.span().begin());
    try {
      function(pointers.data());
    } catch (const std::exception& error) {
      throw RowError(Status::error,
                     std::string("the CPU function threw an exception: ") + error.what());
    }
  };
}

}  // namespace

CpuFunction* load_cpu_function(const CpuCode& cpu) {
  std::filesystem::path path = cpu.library.path();
  if (!path.has_extension()) path += running_on() == OperatingSystem::windows ? ".dll" : ".so";
  const std::string name = path.filename().string();
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    cpu.library.node.refuse(fmt::format(
        "there is no file '{}'; build it first, and give its path from the manifest's folder",
        name));
  }
  // Threads that it starts would otherwise inherit the one CPU to which OpenMP has bound this one.
  restore_original_cpus();
  const SharedLibrary library(path.make_preferred().string());
  if (!library.error().empty()) {
    cpu.library.node.refuse(
        fmt::format("'{}' does not load: {}", name, plain_line(library.error())));
  }
  auto* const function = library.function<CpuFunction>(cpu.function.text().c_str());
  if (function != nullptr) return function;
  cpu.function.refuse(fmt::format(
      R"('{}' has no function '{}'; C++ needs extern "C", and Windows __declspec(dllexport))", name,
      cpu.function.text()));
}

Rung cpu_rung(const std::shared_ptr<const Manifest>& manifest, const Case& c) {
  Rung rung{rung::kOwn};
  std::vector<CpuArgument> arguments;
  for (const ArgumentEntry& entry : manifest->own.cpu->arguments) {
    rung.scratch_bytes += arguments.emplace_back(cpu_argument(*manifest, entry, c)).scratch_bytes;
  }
  rung.prepare = [manifest, arguments](const Buffers& buffers, int /*threads*/) {
    return bind_call(load_cpu_function(*manifest->own.cpu), arguments, buffers);
  };
  return rung;
}

void run_as_reference(const Rung& rung, const std::vector<BufferSpec>& specs,
                      const Buffers& buffers) {
  for (const BufferSpec& spec : specs) {
    if (spec.role == Role::output) parallel_fill(buffers.get<std::byte>(spec.name), kPoison);
  }
  const InputHashes inputs = hash_inputs(specs, buffers);
  rung.prepare(buffers, 1)();
  try {
    require_same_inputs(inputs, buffers);
  } catch (const RowError& error) {
    throw RowError(Status::error, std::string("the reference: ") + error.what());
  }
}

}  // namespace clbench::manifest
