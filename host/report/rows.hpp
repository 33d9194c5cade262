#pragma once

// Questions about the rows of a result. Pointers lead into the result that was asked about.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/result.hpp"

namespace clbench {

using RowList = std::vector<const Row*>;

/// False for the suites that measure a machine's limits, and so have no speed-ups.
bool is_workload(std::string_view suite);

/// The `key=value` words of a row's `axes`.
std::map<std::string, std::string> split_axes(std::string_view words);

/// Nothing for a name that is no clock's.
std::optional<Clock> clock_named(std::string_view name);

/// True for an `ok` row with a figure that can be divided by.
bool has_figure(const Row& row);

/// The figure that the row would have if its work took `seconds`. Calibrated suites give each
/// device its own amount of work, so figures compare across files where times do not.
std::optional<double> figure_at(const Row& row, std::optional<double> seconds);

/// Rows with the same key, in the order in which each key first appears.
std::vector<RowList> group_rows(const RowList& rows, std::string (*key)(const Row&));
RowList rows_of(const Result& result);
RowList rows_of(const Result& result, std::string_view suite);
std::string case_of(const Row& row);

/// The row that stands for one case: the fastest, or else one that failed, or else the first.
const Row* best_of(const RowList& one_case);

/// One row for each headline case. Where a suite has none, or one was skipped, the largest
/// measured size of the series stands in.
RowList headline_rows(const Result& result);

/// True where the row's data is small enough for a cache to raise its figure.
bool may_fit_in_cache(const Result& result, const Row& row);

/// The host's result from the same run; null if it is not among `results`.
const Result* host_of(std::span<const Result> results, const Result& result);

}  // namespace clbench
