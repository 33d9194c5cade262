#include "measure/case_runner.hpp"

#include <algorithm>
#include <limits>
#include <list>

#include "measure/admission.hpp"
#include "measure/trial.hpp"
#include "model/size.hpp"
#include "stats/median.hpp"

namespace clbench {
namespace {

/// A row on its way.
struct Entry {
  Contender contender;
  Measured measured;
  std::size_t winner = 0;  ///< The candidate that was measured.
};

class CaseRunner {
 public:
  CaseRunner(Bench& bench, const Suite& suite, Case c)
      : bench_(bench), suite_(suite), case_(std::move(c)), problem_(suite.problem(case_)) {}

  void run(const std::vector<std::string>& variants) {
    admit(variants);
    if (entries_.empty()) return;
    begin(entries_.front());
    try {
      trial_.emplace(bench_, suite_, problem_);
    } catch (const RowError& error) {
      for (const Entry& entry : entries_) fail(entry, error);
      return;
    }
    if (problem_.exact) {
      trial_->use(*problem_.exact);
      for_each_entry([&](Entry& entry) { verify_candidates(entry); });
      if (entries_.empty()) return;
      begin(entries_.front());
    }
    trial_->fill(problem_.data);
    calibrate();
    trial_->expect(problem_.data);
    for_each_entry([&](Entry& entry) { measure_resident(entry); });

    if (suite_.group != Group::workloads || bench_.device.is_host()) return;
    entries_.sort([](const Entry& a, const Entry& b) {
      return a.measured.row.resident.median < b.measured.row.resident.median;
    });
    // If the best fails with copies, the next becomes the best.
    while (!entries_.empty() && !attempt(entries_.front(), [&](Entry& e) { measure_copies(e); })) {
      entries_.pop_front();
    }
  }

 private:
  void set_effort(std::uint64_t effort) {
    case_.effort = effort;
    problem_ = suite_.problem(case_);
    for (Contender& contender : contenders(suite_, case_, bench_.device)) {
      for (Entry& entry : entries_) {
        if (entry.contender.variant == contender.variant) entry = make_entry(contender);
      }
    }
  }

  [[nodiscard]] Row bare_row(const Contender& contender) const {
    return describe_row(suite_, case_, contender.variant, problem_);
  }

  [[nodiscard]] Entry make_entry(const Contender& contender) const {
    return {contender, {bare_row(contender)}};
  }

  void admit(const std::vector<std::string>& variants) {
    for (const Contender& contender : contenders(suite_, case_, bench_.device)) {
      if (std::ranges::count(variants, contender.variant) == 0) continue;
      Entry entry = make_entry(contender);
      if (const auto error = obstacle(bench_, problem_, contender, entry.measured.row)) {
        fail(entry, *error);
      } else {
        entries_.push_back(std::move(entry));
      }
    }
  }

  void begin(const Entry& entry) const { bench_.observer.begin(bare_row(entry.contender)); }

  /// Reports the row without any figure that it had gained.
  void fail(const Entry& entry, const RowError& error) const {
    Row row = bare_row(entry.contender);
    row.params = entry.measured.row.params;
    row.kernel_hash = entry.measured.row.kernel_hash;
    row.max_error = entry.measured.row.max_error;
    const std::string& excuse = entry.contender.candidates.front().plan.unsupported_if_failing;
    const bool excused = is_failure(error.status) && !excuse.empty();
    bench_.observer.row(
        {excused ? with_status(row, Status::unsupported, excuse + "; on trying: " + error.what())
                 : with_status(row, error.status, error.what())});
  }

  bool attempt(Entry& entry, const std::function<void(Entry&)>& action) {
    begin(entry);
    try {
      action(entry);
      return true;
    } catch (const RowError& error) {
      fail(entry, error);
      trial_->distrust_inputs();
      return false;
    }
  }

  /// Drops the entries for which `action` fails.
  void for_each_entry(const std::function<void(Entry&)>& action) {
    entries_.remove_if([&](Entry& entry) { return !attempt(entry, action); });
  }

  std::unique_ptr<Job> prepare(Entry& entry, std::size_t index) {
    auto job = trial_->prepare(case_, entry.contender, index);
    entry.measured.row.params = to_words(job->params);
    entry.measured.row.kernel_hash = job->kernel_hash;
    return job;
  }

  /// Passes over candidates that the device cannot run, unless that is all of them.
  void for_each_candidate(Entry& entry, const std::function<void(Job&, std::size_t)>& action) {
    const std::size_t count = entry.contender.candidates.size();
    std::size_t passed_over = 0;
    for (std::size_t index = 0; index < count; ++index) {
      try {
        action(*prepare(entry, index), index);
      } catch (const RowError& error) {
        if (is_failure(error.status) || ++passed_over == count) throw;
      }
    }
  }

  void verify_candidates(Entry& entry) {
    for_each_candidate(entry, [&](Job& job, std::size_t) {
      trial_->verify(job, Clock::kernel, entry.measured.row);
    });
  }

  /// Raises the effort until the first entry that works takes its target time.
  void calibrate() {
    const Calibration calibration = problem_.calibration;
    const double target_s = bench_.device.is_cpu() ? calibration.cpu_s : calibration.card_s;
    while (!entries_.empty() && case_.effort < calibration.most_effort) {
      double seconds = std::numeric_limits<double>::infinity();
      const bool worked = attempt(entries_.front(), [&](Entry& entry) {
        for_each_candidate(entry, [&](Job& job, std::size_t) {
          const Run run = trial_->runner(job, Clock::resident);
          seconds = std::min({seconds, run(1).wall_s, run(1).wall_s});
        });
      });
      if (!worked) {
        entries_.pop_front();
        continue;
      }
      if (seconds > 0.6 * target_s) return;
      const double effort = static_cast<double>(case_.effort) * std::min(target_s / seconds, 256.0);
      set_effort(std::min(static_cast<std::uint64_t>(effort) + 1, calibration.most_effort));
    }
  }

  /// The fastest candidate by a few runs of each.
  std::size_t choose(Entry& entry) {
    if (entry.contender.candidates.size() == 1) return 0;
    // The winner is always checked. Losers give no figure, and are checked where that is cheap.
    const bool check_all = entry.measured.row.working_set_bytes <= 64 * kMi;
    const StoppingRule brief{.precision = 1,
                             .least_samples = 6,
                             .budget_s = rule().budget_s / 3,
                             .limit_s = rule().budget_s / 2};
    std::pair<double, std::size_t> best = {std::numeric_limits<double>::infinity(), 0};
    for_each_candidate(entry, [&](Job& job, std::size_t index) {
      const Run run = trial_->runner(job, Clock::resident);
      const double first_s =
          check_all ? trial_->verify(job, Clock::kernel, entry.measured.row) : run(1).wall_s;
      best = std::min(best, {median(sample(run, brief, first_s).wall_s), index});
    });
    return best.second;
  }

  /// Samples, and checks a run after them. Samples far faster than that run are taken once more:
  /// the driver may have dropped work for a while.
  Sampled sample_and_verify(Job& job, Clock clock, double first_s, Row& row) {
    for (bool again = false;; again = true) {
      Sampled sampled = sample(trial_->runner(job, clock), rule(), first_s);
      first_s = trial_->verify(job, clock, row);
      const bool doubtful = first_s > 4 * median(sampled.wall_s) + kLongestLaunchS;
      if (again || !doubtful || bench_.device.is_host()) return sampled;
    }
  }

  void measure_resident(Entry& entry) {
    entry.winner = choose(entry);
    Row& row = entry.measured.row;
    row.max_error.reset();
    const auto job = prepare(entry, entry.winner);
    const double first_s = trial_->verify(*job, Clock::kernel, row);
    if (!entry.contender.candidates[entry.winner].plan.own_folder.empty()) {
      trial_->verify_from_any_start(*job);
    }
    const Clock clock = problem_.metric.clock == Clock::kernel ? Clock::kernel : Clock::resident;
    const Sampled sampled = sample_and_verify(*job, clock, first_s, row);
    const Run queued = [&](std::uint64_t repeats) { return job->run_queued(repeats); };
    record_resident(entry.measured, sampled, problem_, bench_.device,
                    bench_.reads_timer && timer_keeps_time(sampled, queued));
    // Reading a device's timer adds microseconds to the host's time, which matters on short work.
    if (row.kernel.median && row.resident.median < 0.5e-3) {
      record_host_clock(entry.measured,
                        sample_and_verify(*job, Clock::resident, *row.resident.median, row));
    }
    bench_.forecast.learn(row);
    bench_.observer.row(entry.measured);
  }

  void measure_copies(Entry& entry) {
    const auto job = prepare(entry, entry.winner);
    const auto measure = [&](Clock clock) {
      const double first_s = trial_->runner(*job, clock)(1).wall_s;
      record_clock(entry.measured, clock,
                   sample_and_verify(*job, clock, first_s, entry.measured.row).wall_s);
    };
    measure(Clock::end_to_end);
    if (!bench_.device.limits.unified_memory && pinned_copy_fits(bench_, problem_)) {
      try {
        measure(Clock::end_to_end_pinned);
      } catch (const RowError& error) {
        // A driver may refuse to pin this much; the row stands without that clock.
        if (is_failure(error.status)) throw;
      }
    }
    bench_.observer.row(entry.measured);
  }

  [[nodiscard]] const StoppingRule& rule() const {
    return case_.headline ? bench_.policy.headline : bench_.policy.ordinary;
  }

  Bench& bench_;
  const Suite& suite_;
  Case case_;
  Problem problem_;
  std::list<Entry> entries_;
  std::optional<Trial> trial_;
};

}  // namespace

void scout(Bench& bench, const Suite& suite, const Case& c,
           const std::vector<std::string>& variants) {
  const auto series = std::ranges::find(suite.series, c.axes, &Series::axes);
  if (suite.group != Group::workloads || series == suite.series.end() || series->sizes.size() < 2)
    return;
  Case smaller = c;
  smaller.size = series->sizes[series->sizes.size() - 2];
  smaller.headline = false;
  if (c.size / 4 < smaller.size || c.size > suite.largest_size) return;
  const Problem problem = suite.problem(c);
  const auto is_admitted = [&](const Contender& one) {
    return !obstacle(bench, problem, one, describe_row(suite, c, one.variant, problem));
  };
  if (std::ranges::none_of(contenders(suite, c, bench.device), is_admitted)) return;
  Bench quiet = bench;
  quiet.policy = policy_for({.mode = "quick"});
  quiet.observer = {.alive = bench.observer.alive, .row = [](const Measured&) {}};
  measure_case(quiet, suite, smaller, variants);
  bench.forecast = quiet.forecast;
}

void measure_case(Bench& bench, const Suite& suite, const Case& c,
                  const std::vector<std::string>& variants) {
  if (c.size <= suite.largest_size) return CaseRunner(bench, suite, c).run(variants);
  for (const std::string& variant : variants) {
    bench.observer.row(
        {with_status(blank_row(suite, c, variant), Status::skipped,
                     "the suite's largest size is " + format_size(suite.largest_size))});
  }
}

}  // namespace clbench
