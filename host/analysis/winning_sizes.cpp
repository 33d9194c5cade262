#include "analysis/winning_sizes.hpp"

namespace clbench {

bool is_level(const Row& row, std::optional<double> Row::*speedup) {
  const SpeedupRange& range = speedup == &Row::speedup_resident ? row.speedup_resident_range
                              : speedup == &Row::speedup_end_to_end
                                  ? row.speedup_end_to_end_range
                                  : row.speedup_end_to_end_pinned_range;
  return range.low && range.low <= 1 && range.high >= 1;
}

WinningSizes winning_sizes(const RowList& series, std::optional<double> Row::*speedup) {
  WinningSizes sizes;
  for (const Row* row : curve_of(series)) {
    if (row->*speedup) sizes.speedups[row->size] = is_level(*row, speedup) ? 1 : *(row->*speedup);
  }
  sizes.crossing = find_crossing(sizes.speedups);
  for (const auto& [size, ratio] : sizes.speedups) {
    if (ratio > 1) sizes.wins_anywhere = true;
    if (ratio < 1) sizes.largest_loss = size;
  }
  return sizes;
}

const Row& largest_like(const Result& device, const Row& row) {
  const Row* largest = &row;
  for (const Row* other : curve_of(series_like(device, row))) {
    if (other->speedup_end_to_end && other->speedup_resident && other->size > largest->size) {
      largest = other;
    }
  }
  return *largest;
}

}  // namespace clbench
