#include "views/terminal/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/caches.hpp"
#include "analysis/headlines.hpp"
#include "base/phrases.hpp"
#include "base/size.hpp"
#include "base/text.hpp"
#include "results/warnings.hpp"
#include "views/figures.hpp"
#include "views/ladder_wording.hpp"
#include "views/names.hpp"
#include "views/terminal/shell_words.hpp"
#include "views/terminal/text_table.hpp"

namespace clbench {
namespace {

std::string steps_table(const Ladder& ladder, const Terminal& terminal) {
  TextTable table({{"speed-up", Align::right},
                   {""},
                   {"CPU", Align::right},
                   {"device", Align::right},
                   {"what changed"}});
  for (const LadderStep& step : ladder.steps) {
    const bool fair = step.kind == LadderStep::Kind::fair;
    const bool mistake = step.kind == LadderStep::Kind::mistake;
    const Style style = fair ? Style::bold : mistake ? Style::bad : Style::plain;
    table.add({{format_ratio(step.speedup()), style},
               {fair      ? "fair"
                : mistake ? "false"
                          : "",
                style},
               {format_seconds(step.cpu_s), Style::dim},
               {format_seconds(step.device_s), Style::dim},
               describe_step(ladder, step)});
  }
  return table.render(terminal, kIndent);
}

std::string describe_limit(const Result& device, const Row& row) {
  if (!row.speedup_limit) return "The hardware's limit is unknown: the peaks were not measured.";
  std::vector<std::string> ratios;
  const auto add = [&](std::optional<double> ours, std::optional<double> hosts, const char* unit) {
    if (!ours || !hosts) return;
    ratios.push_back(
        fmt::format("{} against {} {}", format_figure(*ours), format_figure(*hosts), unit));
  };
  add(device.device.peaks.bandwidth_gb_s, device.host.peaks.bandwidth_gb_s, "GB/s");
  add(device.device.peaks.roof(row.element_type()), device.host.peaks.roof(row.element_type()),
      "GFLOP/s");
  return fmt::format(
      "The hardware's limit is {}, the larger ratio of the two sides' peaks{}. Only cache, special "
      "hardware or a CPU side far below its own peaks takes a speed-up beyond it.",
      format_ratio(*row.speedup_limit), ratios.empty() ? "" : " (" + join(ratios, ", ") + ")");
}

/// What is unusual about the headline of the series of `row`; empty if nothing is.
std::string describe_headline(const Result& device, const Row& row) {
  std::vector<std::string> sentences;
  for (const auto& [usual, taken] : step_downs(device)) {
    if (series_of(*taken) != series_of(row)) continue;
    sentences.push_back(fmt::format("This device's headline is at {}, in place of {} ({}).",
                                    describe_size(taken->size, taken->size_unit),
                                    short_size(usual->size, usual->size_unit),
                                    plain_line(usual->reason)));
  }
  const Row* headline = leading_row(series_like(device, row));
  if (headline != nullptr && is_small_headline(device, *headline)) {
    sentences.push_back(fmt::format(
        "The headline at {} is not saturated: it is too small to show the device's rate.",
        describe_size(headline->size, headline->size_unit)));
  }
  return join(sentences, " ");
}

}  // namespace

std::string command_for_ladder(const Result& device, const LadderChoice& choice) {
  const bool own = std::ranges::any_of(device.rows, [&](const Row& row) {
    return is_own_problem(row) && lowercase(row.suite) == lowercase(choice.suite);
  });
  std::string command =
      program_word() + (own ? " --manifest FILE" : " --suite " + shell_word(choice.suite));
  if (!device.device.is_host()) command += " --device " + shell_word(device.device.name);
  if (choice.size) command += " --size " + format_size(*choice.size);
  for (const auto& [axis, value] : choice.axes)
    command += " --set " + shell_word(fmt::format("{}={}", axis, value));
  return command;
}

std::string why_no_ladder(const DeviceLadder& lacking, const LadderChoice& choice) {
  const std::string what = plain_line(choice.suite + " on " + lacking.device.device.name);
  const auto& host = lacking.host;
  for (const Result* side : {&lacking.device, host ? &*host : &lacking.device}) {
    const auto failed = std::ranges::find_if(side->rows, is_failure, &Row::status);
    if (failed == side->rows.end()) continue;
    return plain_line(
        fmt::format("{} has no speed-up to explain, as {} is '{}'; 'clbench show' gives the reason",
                    what, failed->test_id, name_of(failed->status)));
  }
  if (host && host->rows.empty() && host->run.complete) {
    return what + " has no CPU baseline, and so no speed-up; a manifest's 'cpu' adds one";
  }
  if (std::ranges::any_of(lacking.device.rows,
                          [](const Row& row) { return has_warning(row, warning::kUnverified); })) {
    return what + " is unverified, and so has no speed-up";
  }
  return plain_line(fmt::format("{} {}; to make the rows, run: {}",
                                host ? "steps are missing for" : "the host's file is missing for",
                                what, command_for_ladder(lacking.device, choice)));
}

std::string explanation(const Result& device, const Ladder& ladder, const LadderChoice& choice,
                        const Terminal& terminal) {
  const Row& row = *ladder.last;
  const auto say = [&](const std::string& words, Style style = Style::plain) {
    return paragraph(terminal, words, style);
  };
  std::string text = say(fmt::format("{} on {}: {}, variant {}", row.suite, device.device.name,
                                     describe_case(row), ladder.first->variant),
                         Style::bold);
  text += say(fmt::format("Against {}; the fair figures are against {}.", row.cpu_model,
                          describe_cpu_side(row)));
  text += '\n' + steps_table(ladder, terminal) + '\n' + say(describe_limit(device, row));

  if (!row.portable)
    text += say("This variant is vendor-specific code, for hardware that those peaks leave out.");
  if (may_fit_in_cache(device, row)) {
    text += say(fmt::format("The working set, {}, may fit in cache, wholly or in part.",
                            format_bytes(static_cast<double>(row.working_set_bytes.value_or(0)))),
                Style::doubt);
  }
  for (const Warning& warning : all_warnings()) {
    if (!has_warning(row, warning) && !has_warning(*ladder.first, warning)) continue;
    text +=
        say(fmt::format("Warning: {}. Remedy: {}.", warning.meaning, warning.remedy), Style::doubt);
  }
  if (const std::string words = describe_headline(device, row); !words.empty()) {
    text += say(words, Style::doubt);
  }
  if (const Row& largest = ladder.worst_when_large(&Row::speedup_resident);
      largest.size > row.size && !choice.size) {
    text += say(fmt::format(
        "At {} the fair figures are {} without copies and {} with them, "
        "against {}. For the whole ladder there, run:",
        describe_size(largest.size, largest.size_unit), format_ratio(*largest.speedup_resident),
        format_ratio(*ladder.worst_when_large(&Row::speedup_end_to_end).speedup_end_to_end),
        describe_cpu_side(largest)));
    text += "  " + command_for_ladder(device, {choice.suite, largest.size, choice.axes}) + '\n';
  }

  text += '\n' + say("Verdict", Style::bold);
  for (const std::string& sentence : verdict_sentences(device, ladder)) {
    text += paragraph(terminal, sentence, Style::plain, kIndent, kIndent);
  }
  if (!ladder.other_settings.empty()) {
    text += '\n' + say(fmt::format("Not covered here: {}. --set chooses one.",
                                   all_of_them(ladder.other_settings)),
                       Style::dim);
  }
  return text;
}

}  // namespace clbench
