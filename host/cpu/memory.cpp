#include "cpu/memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "cpu/parallel.hpp"
#include "model/buffers.hpp"
#include "model/errors.hpp"
#include "model/size.hpp"

namespace clbench {
namespace {

constexpr std::size_t kPageBytes = 4 * kKi;

void for_pages(std::size_t bytes, const std::function<void(Share)>& body) {
  parallel_shares(bytes, kPageBytes, helper_threads(bytes / sizeof(float)), body);
}

}  // namespace

Memory::Memory(std::size_t bytes) : bytes_(bytes) {
  const std::size_t length = bytes + 2 * kGuardBytes;
  void* const start =
      mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) {
    throw RowError(Status::skipped,
                   "the host cannot allocate " + format_bytes(static_cast<double>(bytes)));
  }
  mapping_.reset(start, [length](void* address) { munmap(address, length); });
  // With small pages, TLB misses would slow every rung and pass for cache levels.
  madvise(start, length, MADV_HUGEPAGE);
  data_ = static_cast<std::byte*>(start) + kGuardBytes;
  for_pages(bytes, [&](Share share) {
    for (std::size_t i = share.begin; i < share.end; i += kPageBytes) data_[i] = std::byte{};
  });
  check_guards();
}

bool Memory::check_guards() {
  bool whole = true;
  for (std::byte* const start : {data_ - kGuardBytes, data_ + bytes_}) {
    const std::span zone(start, kGuardBytes);
    whole = whole && std::ranges::count(zone, kGuard) == kGuardBytes;
    std::ranges::fill(zone, kGuard);
  }
  return whole;
}

void parallel_fill(std::span<std::byte> memory, std::byte value) {
  for_pages(memory.size(), [&](Share share) {
    std::memset(memory.data() + share.begin, static_cast<int>(value), share.size());
  });
}

void parallel_copy(std::span<const std::byte> from, std::span<std::byte> to) {
  for_pages(from.size(), [&](Share share) {
    std::memcpy(to.data() + share.begin, from.data() + share.begin, share.size());
  });
}

}  // namespace clbench
