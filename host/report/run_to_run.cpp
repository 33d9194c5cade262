#include "report/run_to_run.hpp"

namespace clbench {

double run_to_run(const Result& result, const Row& row, Clock clock) {
  if (result.device.is_cpu()) return 0.15;
  const bool copies = clock == Clock::end_to_end || clock == Clock::end_to_end_pinned ||
                      row.suite == "transfer" || row.suite == "latency";
  if (copies) return 0.15;
  const double jitter_s = clock == Clock::kernel ? 0.5e-6 : 3e-6;
  return 0.01 + jitter_s / row.timing(clock).median.value_or(1);
}

}  // namespace clbench
