#pragma once

// Work that is right after every run, and is still not done in full by the timed ones: they find
// some of it done already, in the outputs or in scratch. Only time can show that.

#include "measure/loaded_case.hpp"

namespace clbench {

/// Whether a run from poisoned buffers took so much longer than a timed one that it needs a reason.
bool is_far_slower(const Job& job, double fresh_s, double timed_s);

/// Runs the job in pairs, from poisoned buffers and then from what that run left. Throws a RowError
/// of `wrong` if the first is far slower in every pair, even where all else is alike for both.
/// Otherwise it returns the time of the fastest second run.
double rule_out_skipped_work(LoadedCase& loaded, Job& job, Clock clock, Row& row);

/// The same verdict on work that is skipped only after several runs. The buffers must be as the
/// samples left them, and runs from there are held against runs from poison.
void rule_out_work_skipped_later(LoadedCase& loaded, Job& job, Clock clock);

}  // namespace clbench
