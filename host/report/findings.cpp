#include "report/findings.hpp"

#include <algorithm>
#include <map>

#include "stats/plateaus.hpp"

namespace clbench {
namespace {

/// A CPU says how large its caches are. A card does not, so its levels are counted.
std::string level_name(const Result& result, const CacheLevel& level,
                       const std::vector<CacheLevel>& before) {
  const auto from = static_cast<std::uint64_t>(level.from_bytes);
  const HostInfo& host = result.host;
  if (static_cast<std::uint64_t>(level.to_bytes) > cache_bound_bytes(result.device, host) / 2) {
    return "memory";
  }
  if (result.device.is_cpu() && host.l1_bytes > 0) {
    return from < host.l1_bytes ? "L1" : from < host.l2_bytes ? "L2" : "L3";
  }
  const bool from_the_start = (before.empty() ? level : before.front()).from_bytes <= 8192;
  return from_the_start ? "L" + std::to_string(before.size() + 1) : "cache";
}

}  // namespace

RowList cache_curve(const Result& result, const std::string& operation) {
  RowList curve;
  for (const RowList& one_case : group_rows(rows_of(result, "cache"), case_of)) {
    const Row* row = best_of(one_case);
    if (has_figure(*row) && word_value(row->axes, "operation") == operation) curve.push_back(row);
  }
  std::ranges::stable_sort(curve, {}, &Row::size);
  return curve;
}

std::vector<CacheLevel> cache_levels(const Result& result) {
  const RowList curve = cache_curve(result, "chase");
  std::vector<double> latencies;
  for (const Row* row : curve) latencies.push_back(*row->value);

  std::vector<CacheLevel> levels;
  for (const Plateau& plateau : find_plateaus(latencies)) {
    CacheLevel level{"", curve[plateau.first]->size, curve[plateau.last]->size, plateau.height};
    level.name = level_name(result, level, levels);
    // Misses in the address-translation caches put further steps inside one level.
    if (!levels.empty() && levels.back().name == level.name && level.name != "cache") {
      levels.back().to_bytes = level.to_bytes;
    } else {
      levels.push_back(level);
    }
  }
  return levels;
}

std::vector<RowList> histogram_by_input(const Result& result) {
  std::map<std::int64_t, RowList> by_size;
  for (const Row* row : rows_of(result, "histogram")) {
    if (has_figure(*row)) by_size[row->size].push_back(row);
  }
  std::vector<RowList> chosen;
  for (const auto& [size, rows] : by_size) {
    auto variants = group_rows(rows, [](const Row& row) { return row.variant; });
    std::erase_if(variants, [](const RowList& inputs) { return inputs.size() < 2; });
    if (variants.size() >= chosen.size()) chosen = std::move(variants);
  }
  return chosen;
}

}  // namespace clbench
