#pragma once

// A speed-up taken apart: from the most flattering figure that the rows allow to the fair one.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/row_queries.hpp"
#include "analysis/saved_runs.hpp"
#include "results/result.hpp"

namespace clbench {

struct LadderStep {
  enum class Kind {
    mistake,     ///< Not a time of the work at all.
    flattering,  ///< True, but of an unfair contest.
    fair,
  };
  /// The one thing that differs from the step before.
  enum class Change {
    time_the_enqueue,
    time_the_kernel,  ///< The first step where the enqueue was not timed.
    wait_for_the_kernel,
    stronger_rung,
    fastest_rung,
    worst_input,
    count_pinned_copies,
    unpin_the_copies,
    count_ordinary_copies,
    worst_input_with_copies,
  };
  Kind kind = Kind::flattering;
  Change change = Change::time_the_kernel;
  double cpu_s = 0;
  double device_s = 0;
  const Row* rung = nullptr;  ///< The host's row, up to the last `stronger_rung`.

  [[nodiscard]] double speedup() const { return cpu_s / device_s; }
};

struct Ladder {
  std::vector<LadderStep> steps;
  const Row* first = nullptr;    ///< The device's row on its best input,
  const Row* last = nullptr;     ///< on its worst,
  const Row* copying = nullptr;  ///< and on its worst with copies, unless that is hardly worse.
  RowList largest;  ///< For each input, its row at the largest size that has speed-ups.
  /// The suite's types and axis values that have speed-ups and are not in this ladder, each as
  /// `AXIS=VALUE`.
  std::vector<std::string> other_settings;

  /// The one of `largest` with the lowest such speed-up.
  [[nodiscard]] const Row& worst_when_large(std::optional<double> Row::*speedup) const;
};

struct LadderChoice {
  std::string suite;
  std::optional<std::int64_t> size;
  std::map<std::string, std::string> axes;  ///< `type` and `input` among them.
};

/// At the chosen size, or else the largest at which no step is missing.
std::optional<Ladder> find_ladder(const Result& device, const Result& host,
                                  const LadderChoice& choice);

/// The ladder points into the two results, so move this and never copy it.
struct DeviceLadder {
  Result device;
  std::optional<Result> host;
  std::optional<Ladder> ladder;  ///< Empty if the host's file or a step is missing.
};

struct SavedLadders {
  std::vector<DeviceLadder> devices;
  std::vector<std::string> passed_over;  ///< The names of the devices that were not looked at.
};

/// For each device in turn. With `only_the_first`, it stops at the first that has a ladder.
SavedLadders find_ladders(const SavedRuns& runs, const LadderChoice& choice, bool only_the_first);

}  // namespace clbench
