#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

#include "cpu/parallel.hpp"
#include "model/size.hpp"

namespace clbench {

/// Like parallel_shares, but hands out parts of `chunk` elements as threads come free. That gives
/// up NUMA placement, and wins where cores differ in speed, as those of a shared host do.
inline void parallel_chunks(std::size_t count, std::size_t chunk, int threads,
                            const std::function<void(Share)>& body) {
  parallel_tasks(divide_up(count, chunk), threads, [&](std::size_t task, int thread) {
    body({task * chunk, std::min(count, (task + 1) * chunk), thread});
  });
}

}  // namespace clbench
