#include "cpu/memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <vector>

#include "cpu/parallel.hpp"
#include "model/buffers.hpp"
#include "model/errors.hpp"
#include "model/size.hpp"

namespace clbench {
namespace {

constexpr std::size_t kPageBytes = 4 * kKi;
constexpr std::size_t kLargeBytes = 64 * kMi;

void for_pages(std::size_t bytes, const std::function<void(Share)>& body) {
  parallel_shares(bytes, kPageBytes, helper_threads(bytes / sizeof(float)), body);
}

/// Large mappings are kept for the next request of the same length, as an allocator would keep
/// them: in a virtual machine, fresh pages can cost more than the measurement that they serve.
class Mappings {
 public:
  static Mappings& of_process() {
    static Mappings mappings;
    return mappings;
  }

  /// Null if there is none. A request for another large length gives the spare ones back.
  void* reuse(std::size_t length) {
    const std::scoped_lock lock(mutex_);
    if (length < kLargeBytes) return nullptr;
    if (length != length_) {
      for (void* const start : spare_) munmap(start, length_);
      spare_.clear();
      length_ = length;
    }
    if (spare_.empty()) return nullptr;
    void* const start = spare_.back();
    spare_.pop_back();
    return start;
  }

  void release(void* start, std::size_t length) {
    const std::scoped_lock lock(mutex_);
    if (length == length_) {
      spare_.push_back(start);
    } else {
      munmap(start, length);
    }
  }

  std::uint64_t spare_bytes() {
    const std::scoped_lock lock(mutex_);
    return spare_.size() * length_;
  }

 private:
  std::mutex mutex_;
  std::size_t length_ = 0;
  std::vector<void*> spare_;
};

void* map_fresh(std::size_t length) {
  void* const start =
      mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) {
    throw RowError(Status::skipped,
                   "the host cannot allocate " + format_bytes(static_cast<double>(length)));
  }
  // With small pages, TLB misses would slow every rung and pass for cache levels.
  madvise(start, length, MADV_HUGEPAGE);
  return start;
}

}  // namespace

std::uint64_t spare_memory_bytes() { return Mappings::of_process().spare_bytes(); }

Memory::Memory(std::size_t bytes) : bytes_(bytes) {
  const std::size_t length =
      round_up(bytes + 2 * kGuardBytes, bytes < kLargeBytes ? kPageBytes : 2 * kMi);
  void* const reused = Mappings::of_process().reuse(length);
  mapping_.reset(reused != nullptr ? reused : map_fresh(length),
                 [length](void* start) { Mappings::of_process().release(start, length); });
  data_ = static_cast<std::byte*>(mapping_.get()) + kGuardBytes;
  if (reused != nullptr) {
    parallel_fill(span(), {});
  } else {
    for_pages(bytes, [&](Share share) {
      for (std::size_t i = share.begin; i < share.end; i += kPageBytes) data_[i] = std::byte{};
    });
  }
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
