#pragma once

// What a sweep of rows shows as a whole.

#include <string>
#include <vector>

#include "model/result.hpp"
#include "report/rows.hpp"

namespace clbench {

/// The best row of each size of one of the cache suite's operations, by size.
RowList cache_curve(const Result& result, const std::string& operation);

/// The plateaus of the pointer chase: `L1 to 32 KiB (1.50 ns), ...`. Empty if there are none.
std::string cache_level_words(const Result& result);

/// For each histogram variant, its rows by input, at the largest size with the most variants.
/// Empty unless several inputs were measured.
std::vector<RowList> histogram_by_input(const Result& result);

}  // namespace clbench
