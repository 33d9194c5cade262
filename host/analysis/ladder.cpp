#include "analysis/ladder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "analysis/winning_sizes.hpp"
#include "base/phrases.hpp"
#include "base/text.hpp"
#include "model/problem.hpp"

namespace clbench {
namespace {

using Kind = LadderStep::Kind;
using Change = LadderStep::Change;

/// From the weakest to the strongest.
constexpr std::array<std::string_view, 6> kRungs = {"generic",     rung::kSerial,  rung::kSimd,
                                                    rung::kOpenmp, rung::kLibrary, rung::kOwn};

bool timed(const Timing& timing) { return timing.median.value_or(0) > 0; }

bool has_speedup(const Row* row) {
  return row->speedup_resident && row->cpu_s.value_or(0) > 0 && timed(row->resident);
}

/// The host's rows for the case of `row`, weakest first; empty if one that should be there is not.
RowList rungs_for(const Result& host, const Row& row) {
  RowList rungs;
  for (const std::string_view name : kRungs) {
    bool expected = row.cpu_variant == rung::kOwn ? name == rung::kOwn
                                                  : name == rung::kSerial || name == rung::kOpenmp;
    const Row* found = nullptr;
    for (const Row* other : series_like(host, row)) {
      if (other->variant != name || !other->ok()) continue;
      expected = true;
      if (other->case_id == row.case_id && timed(other->resident)) found = other;
    }
    if (found == nullptr && expected) return {};
    if (found != nullptr) rungs.push_back(found);
  }
  return rungs;
}

/// `inputs` holds the device's best row for each input, at one size.
std::optional<Ladder> climb(const Result& host, const RowList& inputs) {
  const auto extremes = std::ranges::minmax(inputs, {}, &Row::speedup_resident);
  const Row& best = *extremes.max;
  const Row& worst = *extremes.min;
  const RowList rungs = rungs_for(host, best);
  if (rungs.empty() || !timed(worst.end_to_end)) return std::nullopt;

  Ladder ladder{.first = &best, .last = &worst, .copying = &worst};
  auto& steps = ladder.steps;
  const double resident_s = *best.resident.median;
  if (timed(best.enqueue)) {
    steps.push_back({Kind::mistake, Change::time_the_enqueue, *rungs.front()->resident.median,
                     *best.enqueue.median, rungs.front()});
  }
  for (const Row* rung : rungs) {
    const Change change = rung != rungs.front() ? Change::stronger_rung
                          : steps.empty()       ? Change::time_the_kernel
                                                : Change::wait_for_the_kernel;
    steps.push_back({Kind::flattering, change, *rung->resident.median, resident_s, rung});
  }
  if (best.cpu_variant != rungs.back()->variant) {
    steps.push_back({Kind::flattering, Change::fastest_rung, *best.cpu_s, resident_s});
  }
  if (&worst != &best) {
    steps.push_back({Kind::flattering, Change::worst_input, *worst.cpu_s, *worst.resident.median});
  }
  steps.back().kind = Kind::fair;
  const bool pinned = timed(worst.end_to_end_pinned);
  if (pinned) {
    steps.push_back(
        {Kind::fair, Change::count_pinned_copies, *worst.cpu_s, *worst.end_to_end_pinned.median});
  }
  steps.push_back({Kind::fair, pinned ? Change::unpin_the_copies : Change::count_ordinary_copies,
                   *worst.cpu_s, *worst.end_to_end.median});
  constexpr double kClearlyWorse = 0.9;
  const Row& copying = *std::ranges::min(inputs, {}, &Row::speedup_end_to_end);
  if (timed(copying.end_to_end) &&
      copying.speedup_end_to_end < kClearlyWorse * steps.back().speedup()) {
    ladder.copying = &copying;
    steps.back().kind = Kind::flattering;
    steps.push_back(
        {Kind::fair, Change::worst_input_with_copies, *copying.cpu_s, *copying.end_to_end.median});
  }
  return ladder;
}

/// The device's rows that a ladder is built from: those of the first series that fits the choice,
/// and of the series that differ from it only in their input.
RowList ladder_rows(const Result& device, const LadderChoice& choice) {
  RowList rows = rows_of(device);
  std::erase_if(rows, [&](const Row* row) {
    if (lowercase(row->suite) != lowercase(choice.suite)) return true;
    auto axes = parse_key_values(row->axes);
    axes.insert({{"type", row->type}, {"input", row->input}});
    return std::ranges::any_of(choice.axes, [&](const auto& wanted) {
      return lowercase(axes[lowercase(wanted.first)]) != lowercase(wanted.second);
    });
  });
  const auto families = group_rows(rows, [](const Row& row) { return row.type + '/' + row.axes; });
  if (families.empty()) return {};
  return std::ranges::max(families, {}, [](const RowList& family) {
    return std::pair(std::ranges::any_of(family, has_speedup),
                     std::ranges::any_of(family, &Row::headline));
  });
}

std::vector<std::string> other_settings(const Result& device, const Row& row) {
  const auto settings_of = [](const Row& one) {
    return parse_key_values("type=" + one.type + ' ' + one.axes);
  };
  auto taken = settings_of(row);
  std::vector<std::string> others;
  for (const Row* other : rows_of(device)) {
    if (other->suite != row.suite || !has_speedup(other)) continue;
    for (const auto& [axis, value] : settings_of(*other)) {
      if (value != taken[axis]) add_once(others, fmt::format("{}={}", axis, value));
    }
  }
  return others;
}

}  // namespace

const Row& Ladder::worst_when_large(std::optional<double> Row::*speedup) const {
  return *std::ranges::min(largest, {},
                           [&](const Row* row) { return (row->*speedup).value_or(HUGE_VAL); });
}

std::optional<Ladder> find_ladder(const Result& device, const Result& host,
                                  const LadderChoice& choice) {
  std::map<std::int64_t, RowList, std::greater<>> by_size;
  std::set<std::string> inputs;
  for (const Row* row : curve_of(ladder_rows(device, choice))) {
    if (!has_speedup(row) || row->size != choice.size.value_or(row->size)) continue;
    by_size[row->size].push_back(row);
    inputs.insert(row->input);
  }
  for (const auto& [size, rows] : by_size) {
    if (rows.size() < inputs.size()) continue;
    auto ladder = climb(host, rows);
    if (!ladder) continue;
    for (const Row* row : rows) ladder->largest.push_back(&largest_like(device, *row));
    ladder->other_settings = other_settings(device, *ladder->last);
    return ladder;
  }
  return std::nullopt;
}

SavedLadders find_ladders(const SavedRuns& runs, const LadderChoice& choice, bool only_the_first) {
  SavedLadders ladders;
  bool found = false;
  for (const SavedFile& file : runs.files()) {
    if (file.head.device.is_host()) continue;
    if (found && only_the_first) {
      add_once(ladders.passed_over, file.head.device.name);
      continue;
    }
    DeviceLadder& one =
        ladders.devices.emplace_back(DeviceLadder{runs.load(file), runs.load_host_of(file)});
    if (one.host) one.ladder = find_ladder(one.device, *one.host, choice);
    found = found || one.ladder;
  }
  return ladders;
}

}  // namespace clbench
