#include "runner/peaks.hpp"

#include <algorithm>

#include "suites/peak_probes.hpp"

namespace clbench {

std::vector<std::string> measure_peaks(Bench& bench, const HostInfo& host) {
  std::vector<std::string> notes;
  for (const PeakProbe& probe : peak_probes(bench.device, host, bench.free_memory_bytes())) {
    const auto take = [&](const Measured& measured) {
      const Row& row = measured.row;
      auto& peak = bench.device.peaks.*probe.peak;
      peak = std::max(peak, row.value);
      if (!row.ok() && row.status != Status::unsupported) {
        notes.push_back("no peak from " + row.case_id + ": " + row.reason);
      }
    };
    Bench brief{bench.executor,
                bench.device,
                peak_policy(),
                {.alive = bench.observer.alive, .row = take},
                bench.free_memory_bytes};
    const auto all = contenders(probe.suite, probe.c, bench.device);
    const auto leader = std::ranges::find(all, true, &Contender::leading);
    measure_case(brief, probe.suite, probe.c, {leader->variant});
  }
  return notes;
}

}  // namespace clbench
