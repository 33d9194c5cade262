#include "tuning/candidates.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "model/text.hpp"

namespace clbench {
namespace {

using Plans = std::vector<Plan>;

Plans every_plan(const Suite& suite, const Case& c, const DeviceInfo& device) {
  Plans all = suite.plans(c, device);
  if (suite.search) std::ranges::move(suite.search(c, device), std::back_inserter(all));
  return all;
}

std::vector<std::string> params_of(const Plans& plans, const std::string& variant) {
  std::vector<std::string> all;
  std::set<std::string> seen;
  for (const Plan& plan : plans) {
    if (plan.variant != variant || !plan.unsupported.empty()) continue;
    if (std::string words = to_words(plan.params); seen.insert(words).second) {
      all.push_back(std::move(words));
    }
  }
  return all;
}

const Plan* find_plan(const Plans& plans, const std::string& variant, const std::string& params) {
  const auto found = std::ranges::find_if(plans, [&](const Plan& plan) {
    return plan.variant == variant && to_words(plan.params) == params;
  });
  return found == plans.end() ? nullptr : &*found;
}

std::ptrdiff_t differences(const std::string& params, const std::string& other) {
  const auto others = split(other, ' ');
  return std::ranges::count_if(split(params, ' '), [&](const std::string& word) {
    return std::ranges::count(others, word) == 0;
  });
}

/// Cases beyond the largest size are skipped, but still listed.
Case within_limit(const Suite& suite, Case c) {
  c.size = std::min(c.size, suite.largest_size);
  return c;
}

}  // namespace

std::vector<std::string> default_candidates(const Suite& suite, const Case& c,
                                            const DeviceInfo& device, const std::string& variant) {
  return params_of(suite.plans(within_limit(suite, c), device), variant);
}

std::vector<std::string> all_candidates(const Suite& suite, const Case& c, const DeviceInfo& device,
                                        const std::string& variant) {
  auto all = default_candidates(suite, c, device, variant);
  // The fingerprint breaks ties without favouring the first values of any parameter.
  std::set<std::tuple<std::ptrdiff_t, std::string, std::string>> others;
  for (const auto& params : params_of(every_plan(suite, within_limit(suite, c), device), variant)) {
    std::ptrdiff_t distance = std::ssize(params);
    for (const auto& usual : all) distance = std::min(distance, differences(params, usual));
    if (std::ranges::count(all, params) == 0) others.emplace(distance, fingerprint(params), params);
  }
  for (const auto& other : others) all.push_back(std::get<2>(other));
  return all;
}

Suite as_variants(const Suite& suite, const DeviceInfo& device, const std::string& variant,
                  const std::vector<std::string>& candidates) {
  Suite derived = suite;
  derived.group = Group::machine;  // Copies are the same for every candidate, so none is timed.
  // Lower limits are ignored: a candidate that does not fit must not turn into another.
  derived.plans = [=](const Case& c, const DeviceInfo& /*lowered*/) {
    const Plans all = every_plan(suite, c, device);
    Plans chosen;
    for (const auto& params : candidates) {
      const Plan* plan = find_plan(all, variant, params);
      chosen.push_back(plan != nullptr ? *plan : Plan{.unsupported = "the suite has no such plan"});
      chosen.back().variant = params;
    }
    return chosen;
  };
  return derived;
}

Pin pin_for(const Suite& suite, const Case& c, const std::string& variant,
            const std::string& params) {
  return {series_of(blank_row(suite, c, variant)), c.size, variant, params};
}

Suite with_pins(Suite suite, std::vector<Pin> pins) {
  std::erase_if(pins, [&](const Pin& pin) { return !pin.series.starts_with(suite.name + '/'); });
  if (pins.empty()) return suite;
  suite.plans = [pins, usual = suite](const Case& c, const DeviceInfo& device) {
    Plans plans = usual.plans(c, device);
    const Plans all = every_plan(usual, c, device);
    const std::string series = series_of(blank_row(usual, c, {}));
    std::set<std::string> settled;
    for (const Pin& pin : pins) {
      const Plan* plan = pin.series == series ? find_plan(all, pin.variant, pin.params) : nullptr;
      if (plan == nullptr || settled.contains(pin.variant)) continue;
      if (pin.size == c.size) {
        std::erase_if(plans, [&](const Plan& other) { return other.variant == pin.variant; });
        settled.insert(pin.variant);
      }
      if (find_plan(plans, pin.variant, pin.params) == nullptr) plans.push_back(*plan);
    }
    return plans;
  };
  return suite;
}

}  // namespace clbench
