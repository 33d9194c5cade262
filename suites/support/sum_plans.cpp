#include "suites/support/sum_plans.hpp"

#include "model/size.hpp"
#include "suites/support/plans.hpp"

namespace clbench {

void add_passes(Plan& plan, const SumPasses& passes) {
  for (FirstPass pass = passes.first;;) {
    const std::uint64_t groups = passes.groups_for(pass.terms);
    const std::string sums = groups == 1 ? "sum" : "sums" + std::to_string(plan.scratch.size());
    std::vector<Argument> arguments = pass.inputs;
    arguments.insert(arguments.end(), {sums, pass.terms});
    arguments.insert(arguments.end(), pass.extra.begin(), pass.extra.end());
    plan.steps.emplace_back(launch(pass.kernel, groups * passes.group, passes.group, arguments));
    if (groups == 1) return;
    plan.scratch.push_back({sums, groups * passes.element_bytes});
    pass = {passes.later_kernel, {sums}, groups};
  }
}

std::vector<Plan> sum_plans(const SumKernel& kernel, const DeviceInfo& device) {
  const std::uint64_t element_bytes = kernel.type == "double" ? 8 : 4;
  const auto plan_for = [&](std::uint64_t group, std::uint64_t vector_bytes, std::uint64_t per_item,
                            std::uint64_t groups_a_unit) {
    const std::uint64_t width = kernel.width > 0 ? kernel.width : vector_bytes / element_bytes;
    Plan plan{.variant = kernel.variant,
              .source = kernel.source,
              .params = {{"T", kernel.type},
                         {"WG", std::to_string(group)},
                         {"WIDTH", std::to_string(width)},
                         {"PER_ITEM", std::to_string(per_item)}}};
    const auto groups_for = [&](std::uint64_t terms) {
      const std::uint64_t chunks = divide_up(terms, group * width * per_item);
      if (groups_a_unit == 0) return chunks;
      // A launch costs more than one group takes for a few chunks.
      return chunks <= 4 ? 1 : group_count(device, groups_a_unit, chunks);
    };
    add_passes(plan, {kernel.first, "sum_array", group, element_bytes, groups_for});
    if (groups_a_unit > 0) plan.params["GROUPS_A_UNIT"] = std::to_string(groups_a_unit);
    return plan;
  };
  if (device.is_cpu()) return {plan_for(1, 64, 1024, 0)};
  const std::uint64_t group = group_size(device, 256, element_bytes);
  return {plan_for(group, 16, 4, 8), plan_for(group, 16, 4, 32)};
}

}  // namespace clbench
