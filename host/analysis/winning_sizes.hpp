#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "analysis/row_queries.hpp"
#include "stats/break_even.hpp"

namespace clbench {

/// True if the interval of that speed-up holds 1, which makes it neither a win nor a loss.
bool is_level(const Row& row, std::optional<double> Row::*speedup);

/// At which sizes of one series a device clearly beats the CPU, by one of the speed-ups.
struct WinningSizes {
  /// Of the best row at each size that has one. It is exactly 1 where the two sides are level.
  std::map<std::int64_t, double> speedups;
  Crossing crossing;
  bool wins_anywhere = false;
  std::optional<std::int64_t> largest_loss;

  [[nodiscard]] bool is_level_at(std::int64_t size) const { return speedups.at(size) == 1; }
};

WinningSizes winning_sizes(const RowList& series, std::optional<double> Row::*speedup);

/// The row of the same series at the largest size that has a speed-up.
const Row& largest_like(const Result& device, const Row& row);

}  // namespace clbench
