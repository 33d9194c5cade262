#include "measure/candidate.hpp"

#include <algorithm>

namespace clbench {

std::vector<Contender> contenders(const Suite& suite, Case c, const DeviceInfo& device) {
  // Larger cases are skipped, but their rows must still be listed.
  c.size = std::min(c.size, suite.largest_size);
  std::vector<Contender> all;
  const auto add = [&](const std::string& variant, bool leading, Candidate candidate) {
    auto found = std::ranges::find(all, variant, &Contender::variant);
    if (found == all.end()) found = all.insert(found, {variant, leading});
    found->candidates.push_back(std::move(candidate));
  };
  if (device.is_host()) {
    const auto threads = static_cast<int>(device.limits.compute_units);
    for (const Rung& rung : suite.problem(c).rungs) {
      add(rung.name, rung.parallel, {.rung = rung, .threads = rung.parallel ? threads : 1});
      // Half is often faster where two threads share a core, or few saturate the memory.
      if (rung.parallel && threads >= 4)
        add(rung.name, true, {.rung = rung, .threads = threads / 2});
    }
  } else {
    for (const Plan& plan : suite.plans(c, device)) {
      const Variant* described = suite.variant(plan.variant);
      add(plan.variant, described == nullptr || described->leading, {.plan = plan});
    }
  }
  return all;
}

}  // namespace clbench
