#include "views/terminal/stress_summary.hpp"

#include <fmt/format.h>

#include "analysis/stress_figures.hpp"
#include "base/phrases.hpp"
#include "base/size.hpp"
#include "base/text.hpp"
#include "results/warnings.hpp"
#include "views/figures.hpp"
#include "views/names.hpp"
#include "views/terminal/text_table.hpp"

namespace clbench {
namespace {

std::string with_unit(std::optional<double> value, std::string_view unit = "") {
  return value ? fmt::format("{}{}", format_figure(*value), unit) : "";
}

std::string whole_with_unit(std::optional<double> value, std::string_view unit) {
  return value ? fmt::format("{}{}", with_commas(*value), unit) : "";
}

std::string load_name(const StressLoad& load) {
  if (load.test_id != load.suite || !load.working_set_bytes) return kind_of_load(load);
  return fmt::format("{} {}", load.suite,
                     format_bytes(static_cast<double>(*load.working_set_bytes)));
}

std::vector<Warning> warnings_of(const StressLoad& load) {
  std::vector<Warning> warnings;
  if (load.busy_device) warnings.push_back(warning::kBusyDevice);
  if (load.busy_host) warnings.push_back(warning::kBusyHost);
  if (load.edited_kernel) warnings.push_back(warning::kEditedKernel);
  return warnings;
}

std::vector<TextCell> stress_cells(const StressFigures& figures) {
  const StressLoad& load = *figures.load;
  const bool ok = load.status == Status::ok;
  const auto kept = figures.kept_share;
  return {load_name(load),
          {load.unit, Style::dim},
          with_unit(figures.first_value),
          ok ? TextCell(with_unit(figures.sustained_value), Style::bold)
             : TextCell(std::string(name_of(load.status)),
                        is_failure(load.status) ? Style::bad : Style::dim),
          {warnings_of(load).empty() ? "" : "!", Style::doubt},
          kept && ok ? fmt::format("{:.0f}%", 100 * *kept) : "",
          whole_with_unit(figures.power_w, " W"),
          with_unit(figures.work_per_joule, ' ' + unit_per_joule(load)),
          whole_with_unit(figures.clock_mhz, " MHz"),
          whole_with_unit(figures.highest_temperature_c, " C")};
}

std::string_view describe_throttle(Throttle reason) {
  if (reason == Throttle::power) return "its power limit";
  return reason == Throttle::thermal ? "its temperature" : "a hardware brake";
}

std::string stress_notes(const StressFigures& figures, const Terminal& terminal) {
  const StressLoad& load = *figures.load;
  std::string text;
  const auto say = [&](const std::string& words, Style style) {
    text += paragraph(terminal, fmt::format("{}: {}.", load_name(load), words), style, kIndent,
                      kIndent);
  };
  for (const auto& [reason, share] : figures.throttled_share) {
    say(fmt::format("throttled by {} for {:.0f}% of the time", describe_throttle(reason),
                    100 * share),
        Style::doubt);
  }
  const std::string reason = plain_line(load.reason).substr(0, 300);
  if (figures.first_wrong_s) {
    say(fmt::format("{} wrong, the first at {:.1f} s: {}", counted(figures.wrong_runs, "run"),
                    *figures.first_wrong_s, reason),
        Style::bad);
  } else if (load.status != Status::ok) {
    say(fmt::format("{}: {}", name_of(load.status), reason),
        is_failure(load.status) ? Style::bad : Style::dim);
  }
  return text;
}

std::string stress_of_device(const Result& result, const std::string& title,
                             const Terminal& terminal) {
  TextTable table({{.heading = "load", .least_width = 11},
                   {"unit"},
                   {"first\nsecond", Align::right, 1},
                   {"sustained", Align::right},
                   {.gap = 0},
                   {"of first\nsecond", Align::right},
                   {"power", Align::right},
                   {"work for\neach joule", Align::right},
                   {"clock", Align::right, 2},
                   {"hottest", Align::right}});
  std::string notes;
  StressFigures total;
  std::vector<std::string> warnings;
  for (const StressFigures& figures : stress_figures(result)) {
    table.add(stress_cells(figures));
    notes += stress_notes(figures, terminal);
    total.seconds += figures.seconds;
    total.checked_runs += figures.checked_runs;
    total.wrong_runs += figures.wrong_runs;
    for (const Warning& warned : warnings_of(*figures.load)) {
      add_once(warnings,
               fmt::format("! {}: {}. Remedy: {}.", warned.code, warned.meaning, warned.remedy));
    }
  }
  const bool failed = stress_failed(result);
  std::string text = paragraph(
      terminal,
      fmt::format("{}: {} s under load, {} of {} wrong", title, with_commas(total.seconds),
                  with_commas(static_cast<double>(total.wrong_runs)),
                  counted(total.checked_runs, "checked run")),
      failed ? Style::bad : Style::bold);
  if (!table.empty()) text += table.render(terminal, kIndent);
  text += notes;
  for (const std::string& warned : warnings) {
    text += paragraph(terminal, warned, Style::doubt, kIndent, kIndent);
  }
  if (failed) {
    text += paragraph(terminal,
                      "Failed. Suspect an overclock, the cooling, the power supply or the driver.",
                      Style::bad, kIndent, kIndent);
  }
  return text;
}

}  // namespace

std::string stress_summary(std::span<const Result> results, const Terminal& terminal) {
  const std::vector<std::string> titles = device_titles(results);
  std::vector<std::string> parts;
  parts.reserve(results.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    parts.push_back(stress_of_device(results[i], titles[i], terminal));
  }
  return join(parts, "\n");
}

std::string stress_status(const Result& result) {
  const StressRecord& record = result.stress.back();
  std::int64_t wrong_runs = 0;
  for (const StressRecord& one : result.stress) wrong_runs += one.wrong_runs;
  std::vector<std::string> facts = {
      fmt::format("{} wrong", wrong_runs),
      with_unit(record.value, fmt::format(" {}", record.unit)),
      whole_with_unit(record.power_w, " W"),
      whole_with_unit(record.temperature_c, " C"),
      whole_with_unit(record.clock_mhz, " MHz"),
      record.throttle_reason ? fmt::format("throttled ({})", name_of(*record.throttle_reason))
                             : ""};
  std::erase(facts, "");
  return fmt::format("[{:.0f} of {:g} s] {:.22}: {}, {}", record.elapsed_s,
                     result.run.options.stress_s.value_or(0), result.device.name,
                     result.stress_loads.back().suite, join(facts, ", "));
}

}  // namespace clbench
