#include "runner/load.hpp"

#include <algorithm>
#include <limits>

#include "measure/admission.hpp"
#include "measure/trial.hpp"

namespace clbench {
namespace {

double now_s() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Runs back to back for at least the time, and gives the rate over whole runs, gaps included.
Measured sustain(const Run& run, const Problem& problem, Row row, double window_s) {
  const double start_s = now_s();
  double end_s = start_s;
  double runs = 0;
  while (end_s - start_s < window_s) {
    run(1);
    ++runs;
    end_s = now_s();
  }
  row.value = problem.metric.value((end_s - start_s) / runs);
  return {std::move(row), {{kWindowSamples, {start_s, end_s}}}};
}

std::unique_ptr<Job> fastest_job(Trial& trial, const Case& c, const Contender& contender) {
  std::pair<double, std::size_t> best = {std::numeric_limits<double>::infinity(), 0};
  for (std::size_t i = 0; contender.candidates.size() > 1 && i < contender.candidates.size(); ++i) {
    const auto job = trial.prepare(c, contender, i);
    for (int attempt = 0; attempt < 5; ++attempt) {
      best = std::min(best, {trial.runner(*job, Clock::resident)(1).wall_s, i});
    }
  }
  return trial.prepare(c, contender, best.second);
}

}  // namespace

void carry_load(Bench& bench, const Suite& suite, const Case& c, double window_s,
                const ParentLink& parent) {
  const Problem problem = suite.problem(c);
  const auto all = contenders(suite, c, bench.device);
  const Contender& leader = *std::ranges::find(all, true, &Contender::leading);
  Row row = describe_row(suite, c, leader.variant, problem);
  try {
    if (const auto error = obstacle(bench, problem, leader, row)) throw RowError(*error);
    Trial trial(bench, suite, problem);
    trial.use(problem.data);
    const auto job = fastest_job(trial, c, leader);
    row.params = to_words(job->params);
    trial.verify(*job, Clock::kernel, row);
    parent.report({row});
    parent.answered(true);

    const Run run = trial.runner(*job, Clock::resident);
    const double lead_in_s = window_s / 4;  // Clocks take a while to rise, and to fall at a limit.
    sustain(run, problem, row, lead_in_s);
    parent.report(sustain(run, problem, row, window_s));
    parent.answered(true);

    for (const double seconds : {lead_in_s, window_s}) {
      parent.report(sustain(run, problem, row, seconds));
      while (!parent.answered(false)) run(1);
    }
    trial.verify(*job, Clock::kernel, row);
    parent.report({row});
  } catch (const RowError& error) {
    parent.report({with_status(row, error.status, error.what())});
  }
}

}  // namespace clbench
