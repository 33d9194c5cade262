#pragma once

#include <cstddef>
#include <functional>

namespace clbench {

/// One thread's contiguous part of a range.
struct Share {
  std::size_t begin = 0;
  std::size_t end = 0;
  int thread = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

/// Calls `body` once for each of `threads` parts of [0, count), on an OpenMP thread each. Parts
/// begin at multiples of `grain`, and may be empty. `body` must not throw.
void parallel_shares(std::size_t count, std::size_t grain, int threads,
                     const std::function<void(Share)>& body);

/// Calls `body(task, thread)` for each task in [0, count), handed out as threads come free.
void parallel_tasks(std::size_t count, int threads,
                    const std::function<void(std::size_t, int)>& body);

/// Like parallel_shares, but hands out parts of `chunk` elements as threads come free. That gives
/// up NUMA placement, and wins where cores differ in speed, as those of a shared host do. A `chunk`
/// of 0 gives equal shares, at multiples of `grain`.
void parallel_chunks(std::size_t count, std::size_t chunk, int threads,
                     const std::function<void(Share)>& body, std::size_t grain = 64);

/// The threads for untimed work (fills, references, checks) of `count` cheap steps.
int helper_threads(std::size_t count);

}  // namespace clbench
