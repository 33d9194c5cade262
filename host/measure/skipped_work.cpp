#include "measure/skipped_work.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "measure/cache_flush.hpp"
#include "stats/median.hpp"

namespace clbench {
namespace {

constexpr int kPlainPairs = 3;
constexpr int kFlushedPairs = 16;

struct Pairs {
  std::vector<double> fresh_s;
  std::vector<double> reused_s;

  /// Noise only adds time, so one quick run from poison shows that the work can be that quick.
  [[nodiscard]] bool agree(const Job& job) const {
    return !is_far_slower(job, std::ranges::min(fresh_s), median(reused_s));
  }
};

/// Two runs that differ in nothing but what the device's memory holds. Poisoning does more than set
/// that: it moves data out of the device's caches, and lets a card rest. It also leaves the host's
/// copies in the CPU's caches, and a download into those has been seen to take nine times as long.
class LikeRuns {
 public:
  LikeRuns(LoadedCase& loaded, Job& job, Clock clock)
      : harness_(loaded.harness()), job_(job), clock_(clock), flush_(cache_flush(loaded)) {}

  [[nodiscard]] bool are_possible() const { return flush_ != nullptr; }

  double fresh_s() {
    job_.poison(clock_, kPoison);
    return flushed_s();
  }

  double reused_s() {
    job_.poison_host(clock_, kPoison);
    return flushed_s();
  }

 private:
  double flushed_s() {
    harness_.wake();
    const double seconds = job_.run_after(flush_, clock_).wall_s;
    harness_.observer.alive();
    return seconds;
  }

  const Harness& harness_;
  Job& job_;
  Clock clock_;
  std::function<void()> flush_;
};

[[noreturn]] void fail_as_skipping(const Job& job, const Pairs& pairs) {
  throw RowError(
      Status::wrong,
      fmt::format("the timed runs skip work: a run takes {:.3g} ms from fresh outputs and scratch, "
                  "and {:.3g} ms from what the last run left. {}",
                  1e3 * median(pairs.fresh_s), 1e3 * median(pairs.reused_s),
                  job.check_from_any_start ? "Add a step that clears whatever the kernel keeps "
                                             "between runs, or do all the work every time."
                                           : "The driver may have dropped commands."));
}

/// Gives no verdict if the runs cannot be made alike.
void require_like_runs_to_agree(LoadedCase& loaded, Job& job, Clock clock, Row& row) {
  LikeRuns runs(loaded, job, clock);
  if (!runs.are_possible()) return;
  Pairs pairs;
  for (int i = 0; i < kFlushedPairs; ++i) {
    pairs.fresh_s.push_back(runs.fresh_s());
    if (i == 0) loaded.check_outputs(job, clock, row);
    pairs.reused_s.push_back(runs.reused_s());
    // One stall in a run from leftovers must not acquit, so a few pairs come first.
    if (i >= kPlainPairs && pairs.agree(job)) return;
  }
  fail_as_skipping(job, pairs);
}

}  // namespace

bool is_far_slower(const Job& job, double fresh_s, double timed_s) {
  // Built-in kernels keep nothing between runs, so a closer look at them would only cost time.
  return job.check_from_any_start || job.edited_kernel ? fresh_s > 2 * timed_s + 20e-6
                                                       : fresh_s > 4 * timed_s + kLongestLaunchS;
}

double rule_out_skipped_work(LoadedCase& loaded, Job& job, Clock clock, Row& row) {
  const Harness& harness = loaded.harness();
  const auto run_s = [&] {
    const double seconds = job.run(clock, 1).wall_s;
    harness.observer.alive();
    return seconds;
  };
  Pairs pairs;
  for (int i = 0; i < kPlainPairs; ++i) {
    job.poison(clock, kPoison);
    harness.wake();
    pairs.fresh_s.push_back(run_s());
    pairs.reused_s.push_back(run_s());
    if (pairs.agree(job)) return std::ranges::min(pairs.reused_s);
  }
  // Downloads that are slow in both runs could hide what a kernel saves.
  if (has_copies(clock)) require_like_runs_to_agree(loaded, job, Clock::resident, row);
  require_like_runs_to_agree(loaded, job, clock, row);
  return std::ranges::min(pairs.reused_s);
}

void rule_out_work_skipped_later(LoadedCase& loaded, Job& job, Clock clock) {
  LikeRuns runs(loaded, job, clock);
  if (!runs.are_possible()) return;
  Pairs pairs;
  for (int i = 0; i < kPlainPairs; ++i) pairs.reused_s.push_back(runs.reused_s());
  for (int i = 0; i < kFlushedPairs; ++i) {
    pairs.fresh_s.push_back(runs.fresh_s());
    if (pairs.agree(job)) return;
  }
  fail_as_skipping(job, pairs);
}

}  // namespace clbench
