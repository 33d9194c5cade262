#pragma once

#include <memory>

#include "measure/case_runner.hpp"

namespace clbench {

/// A case with its buffers allocated: builds candidates, and holds their outputs to the reference.
class Trial {
 public:
  Trial(Bench& bench, const Suite& suite, const Problem& problem);

  /// Fills the inputs; later checks are against this dataset.
  void use(const Dataset& dataset);

  /// Fills the inputs alone, for runs that are not checked.
  void fill(const Dataset& dataset);

  /// Makes the reference for inputs that are filled already.
  void expect(const Dataset& dataset);

  /// Restores the inputs before the next job, as a failed one may have overwritten them.
  void distrust_inputs() { loaded_ = false; }

  /// Builds the contender's candidate number `index`, or the nearest that fits the built kernel.
  std::unique_ptr<Job> prepare(const Case& c, const Contender& contender, std::size_t index);

  /// Runs once on poisoned outputs and checks every one. Throws a RowError if they are wrong.
  /// Returns the run's time.
  double verify(Job& job, Clock clock, Row& row, std::byte fill = kPoison);

  /// Timed runs start from what the last one left, and would do less work if that mattered: a
  /// counter that is never cleared is spent after one run. Throws a RowError if it does matter.
  void verify_from_any_start(Job& job);

  /// A function that runs the job and tells the observer that it lives.
  [[nodiscard]] Run runner(Job& job, Clock clock) const;

 private:
  void run_reference(const Case& c);

  Bench& bench_;
  const Suite& suite_;
  HostBuffers buffers_;
  std::unique_ptr<Stage> stage_;
  bool loaded_ = false;
  Check check_;
  decltype(Dataset::reference) pending_reference_;
  double tolerance_ = 0;
};

}  // namespace clbench
