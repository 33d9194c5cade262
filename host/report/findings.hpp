#pragma once

// What a sweep of rows shows as a whole.

#include <cstdint>
#include <string>
#include <vector>

#include "model/result.hpp"
#include "report/rows.hpp"

namespace clbench {

/// Working sets over which a pointer chase takes about the same time.
struct CacheLevel {
  std::string name;  ///< `L1`, `L2`, ..., `memory`, or `cache` where the level is not clear.
  std::int64_t from_bytes = 0;
  std::int64_t to_bytes = 0;
  double latency_ns = 0;
};

/// The best row of each size of one of the cache suite's operations, by size.
RowList cache_curve(const Result& result, const std::string& operation);

std::vector<CacheLevel> cache_levels(const Result& result);

/// For each histogram variant, its rows by input, at the largest size with the most variants.
/// Empty unless several inputs were measured.
std::vector<RowList> histogram_by_input(const Result& result);

}  // namespace clbench
