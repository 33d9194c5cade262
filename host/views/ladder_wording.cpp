#include "views/ladder_wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/winning_sizes.hpp"
#include "base/phrases.hpp"
#include "base/size.hpp"
#include "model/problem.hpp"
#include "views/names.hpp"

namespace clbench {
namespace {

std::string describe_rung(const Row& row) {
  const std::string threads = counted(row.threads.value_or(0), "thread");
  if (row.variant == rung::kOwn) return "your own CPU code";
  if (row.variant == "generic") return "a general-purpose library on one CPU thread";
  if (row.variant == rung::kSerial) return "plain scalar code on one CPU thread";
  if (row.variant == rung::kSimd) return "SIMD on one CPU thread";
  return (row.variant == rung::kOpenmp ? "SIMD on " : "the CPU's tuned library on ") + threads;
}

std::string describe_worst_input(const Row& best, const Row& worst) {
  return fmt::format(
      "Take the worst input, {}, in place of the best, {}{}", worst.input, best.input,
      worst.variant == best.variant ? "" : " (its fastest variant is " + worst.variant + ")");
}

/// Where in `series` the device starts to win for good, as a phrase.
std::string describe_wins(const RowList& series, std::optional<double> Row::*speedup) {
  const WinningSizes sizes = winning_sizes(series, speedup);
  const auto& by_size = sizes.speedups;
  const Crossing& crossing = sizes.crossing;
  if (crossing.outcome == Wins::unmeasured) return "was not measured";
  const std::string& unit = series.front()->size_unit;
  const std::string smallest = describe_size(by_size.begin()->first, unit);
  const std::string largest = describe_size(by_size.rbegin()->first, unit);
  if (sizes.is_level_at(by_size.rbegin()->first)) {
    return fmt::format("cannot be told from the CPU at {}, the {} size measured", largest,
                       by_size.size() == 1 ? "only" : "largest");
  }
  if (by_size.size() == 1) {
    return fmt::format("{} at {}, the only size measured", sizes.wins_anywhere ? "wins" : "loses",
                       largest);
  }
  if (crossing.outcome == Wins::always) return "wins at every size measured, from " + smallest;
  if (crossing.outcome == Wins::from_size) {
    return fmt::format("wins from {} (it {} at {})", describe_size(*crossing.size_above, unit),
                       sizes.is_level_at(*crossing.size_below) ? "is level" : "loses",
                       format_size(*crossing.size_below));
  }
  if (sizes.wins_anywhere)
    return "wins at some sizes, but loses at the largest measured, " + largest;
  if (std::ranges::any_of(by_size,
                          [&](const auto& point) { return sizes.is_level_at(point.first); }))
    return "wins at no size, and loses at the largest measured, " + largest;
  return "loses at every size measured, up to " + largest;
}

std::string describe_reuse(const Row& row) {
  const std::string at = "At " + describe_size(row.size, row.size_unit);
  if (is_level(row, &Row::speedup_resident)) return at + " there is no clear gain.";
  if (row.speedup_end_to_end > 1 && is_level(row, &Row::speedup_end_to_end))
    return at + " a single run shows no clear gain.";
  if (row.speedup_end_to_end.value_or(0) > 1) return at + " it is worth it even for a single run.";
  if (!row.break_even_reuse) return at + " no reuse of the data makes it worth it.";
  return fmt::format("{} it is worth it if the data stays on it for {} or more.", at,
                     counted(*row.break_even_reuse, "run"));
}

}  // namespace

std::string describe_step(const Ladder& ladder, const LadderStep& step) {
  using Change = LadderStep::Change;
  switch (step.change) {
    case Change::time_the_enqueue:
      return "A mistake: time the enqueue without waiting, against " + describe_rung(*step.rung);
    case Change::time_the_kernel:
      return "The finished kernel against " + describe_rung(*step.rung);
    case Change::wait_for_the_kernel:
      return "Wait for the kernel to finish";
    case Change::stronger_rung:
      return "Compare with " + describe_rung(*step.rung);
    case Change::fastest_rung:
      return "Go back to the CPU's fastest rung, " + describe_cpu_side(*ladder.first);
    case Change::worst_input:
      return describe_worst_input(*ladder.first, *ladder.last);
    case Change::count_pinned_copies:
      return "Count the copies, from pinned memory";
    case Change::unpin_the_copies:
      return "Copy from ordinary memory";
    case Change::worst_input_with_copies:
      return "Take the input that is worst with copies, " + ladder.copying->input;
    case Change::count_ordinary_copies:
      break;
  }
  return "Count the copies, from ordinary memory";
}

std::string break_even_sentence(const Result& device, const Row& row) {
  const RowList series = series_like(device, row);
  const std::string without = describe_wins(series, &Row::speedup_resident);
  const std::string with = describe_wins(series, &Row::speedup_end_to_end);
  return with == without ? fmt::format("With or without copies it {}.", with)
                         : fmt::format("Without copies it {}; with them it {}.", without, with);
}

std::vector<std::string> verdict_sentences(const Result& device, const Ladder& ladder) {
  // Each sentence is about the input that is worst for it.
  const auto wins = [&](std::optional<double> Row::*speedup) {
    const Row& worst = ladder.worst_when_large(speedup);
    return describe_wins(series_like(device, worst), speedup) +
           (worst.input == ladder.last->input ? "." : ", with the input " + worst.input + '.');
  };
  std::vector<std::string> sentences = {
      "With the data already on it, the device " + wins(&Row::speedup_resident),
      "With copies for every run, it " + wins(&Row::speedup_end_to_end)};
  if (ladder.last->speedup_end_to_end_pinned) {
    sentences.push_back("With copies from pinned memory, it " +
                        wins(&Row::speedup_end_to_end_pinned));
  }
  sentences.push_back(describe_reuse(*ladder.copying));
  if (const Row& largest = ladder.worst_when_large(&Row::speedup_end_to_end);
      largest.size > ladder.last->size) {
    sentences.push_back(describe_reuse(largest));
  }
  return sentences;
}

}  // namespace clbench
