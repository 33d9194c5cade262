#include "views/html/device_charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/caches.hpp"
#include "analysis/histogram_inputs.hpp"
#include "analysis/ladder.hpp"
#include "analysis/roofline.hpp"
#include "analysis/row_queries.hpp"
#include "analysis/winning_sizes.hpp"
#include "base/text.hpp"
#include "views/figures.hpp"
#include "views/ladder_wording.hpp"
#include "views/names.hpp"

namespace clbench {
namespace {

std::string figure_with_unit(const Row& row) { return format_figure(*row.value) + ' ' + row.unit; }

/// One way to count the copies.
struct SpeedupKind {
  const char* name;
  Stroke stroke;
  std::optional<double> Row::*speedup;
  SpeedupRange Row::*range;
};

constexpr std::array<SpeedupKind, 3> kSpeedupKinds = {
    {{"without copies", Stroke::solid, &Row::speedup_resident, &Row::speedup_resident_range},
     {"with pinned copies", Stroke::dashed, &Row::speedup_end_to_end_pinned,
      &Row::speedup_end_to_end_pinned_range},
     {"with ordinary copies", Stroke::dotted, &Row::speedup_end_to_end,
      &Row::speedup_end_to_end_range}}};

Point point_at_size(const Row& row, double y, std::string text) {
  return point_of_row(row, static_cast<double>(row.size), y, describe_size(row.size, row.size_unit),
                      std::move(text));
}

Curve speedup_curve(const RowList& rows, std::size_t device, const SpeedupKind& kind) {
  Curve curve{device, kind.stroke, kind.name};
  for (const Row* row : curve_of(rows)) {
    if (const auto speedup = row->*kind.speedup) {
      std::string text = describe_speedup(*speedup, row->*kind.range);
      // All kinds have the same CPU side, so the first names it.
      if (kind.stroke == Stroke::solid) text += " against " + describe_cpu_side(*row);
      curve.points.push_back(point_at_size(*row, *speedup, std::move(text)));
    }
  }
  const WinningSizes sizes = winning_sizes(rows, kind.speedup);
  const auto below = sizes.largest_loss;
  const auto above = sizes.crossing.size_above;
  if (above && below > 0) {
    const std::string& unit = rows.front()->size_unit;
    curve.break_even = {static_cast<double>(*below), static_cast<double>(*above),
                        fmt::format("breaks even between {} and {}", short_size(*below, unit),
                                    describe_size(*above, unit))};
  }
  return curve;
}

Section speedups(const ReportDevices& devices) {
  Section section{
      "speedups", "Speed-up over the CPU, by size",
      "Against the fastest verified code on the device's own host, which is named under Devices. "
      "In the shaded part the CPU wins. A bracket under the curves holds the break-even: the "
      "device clearly loses at its left end, and clearly wins for good from its right end."};
  RowList all;
  CaseNames names;
  for (const Result& result : devices.all) {
    for (const Row& row : result.rows) {
      if (!row.speedup_resident || result.device.is_host()) continue;
      all.push_back(&row);
      names.add(row);
    }
  }
  for (const RowList& series : group_rows(all, series_of)) {
    const Row& example = *series.front();
    Chart chart{.title = names.series(example),
                .subtitle = "speed-up over its host's CPU, higher is better",
                .x_label = "size (" + example.size_unit + ")",
                .y_label = "speed-up",
                .scale = Scale::speedup};
    for (std::size_t i = 0; i < devices.all.size(); ++i) {
      if (devices.all[i].device.is_host()) continue;
      RowList rows = series_like(devices.all[i], example);
      std::erase_if(rows, [&](const Row* row) { return !same_work(*row, example); });
      for (const SpeedupKind& kind : kSpeedupKinds) {
        chart.curves.push_back(speedup_curve(rows, i, kind));
      }
    }
    section.charts.push_back(std::move(chart));
  }
  return section;
}

Chart ladder_chart(const ReportDevices& devices, std::size_t device, const Ladder& ladder) {
  const Result& result = devices.all[device];
  const Row& row = *ladder.last;
  Chart chart{.title = row.suite,
              .subtitle = fmt::format("{} · {}{} · fair figures against {}, {}",
                                      devices.titles[device], describe_case(row),
                                      may_fit_in_cache(result, row) ? " · may fit in cache" : "",
                                      row.cpu_model, describe_cpu_side(row)),
              .notes = {{join(verdict_sentences(result, ladder), " ")}},
              .only_for = device,
              .scale = Scale::speedup};
  for (const LadderStep& step : ladder.steps) {
    const bool fair = step.kind == LadderStep::Kind::fair;
    chart.bars.push_back(
        {.device = device,
         .label = describe_step(ladder, step),
         .value = step.speedup(),
         .text = format_ratio(step.speedup()),
         .detail = fmt::format("{}: {} on the CPU over {} on {}", format_ratio(step.speedup()),
                               format_seconds(step.cpu_s), format_seconds(step.device_s),
                               devices.titles[device]),
         .warning = fair ? explain_warnings(row.warnings) : "",
         .faint = !fair,
         .test_id = row.test_id});
  }
  return chart;
}

Section ladders(const ReportDevices& devices, std::span<const Result> hosts) {
  Section section{"ladder", "From the flattering speed-up to the fair one",
                  "The same measurements, with one thing changed at each step. Pale bars are "
                  "figures that should not be quoted; solid bars are fair. The scale is "
                  "logarithmic, and bars start at 1×, where device and CPU are level."};
  for (std::size_t i = 0; i < devices.all.size(); ++i) {
    const Result& result = devices.all[i];
    const auto host =
        std::ranges::find_if(hosts, [&](const Result& one) { return is_host_of(one, result); });
    if (result.device.is_host() || host == hosts.end()) continue;
    for (const RowList& suite : group_rows(rows_of(result), suite_of)) {
      if (const auto ladder = find_ladder(result, *host, {suite.front()->suite})) {
        section.charts.push_back(ladder_chart(devices, i, *ladder));
      }
    }
  }
  return section;
}

void add_histograms(Section& section, const VariantsAtSize& variants, std::size_t device,
                    const std::string& title) {
  double fastest = 0;
  for (const VariantByInput& variant : variants)
    fastest = std::max(fastest, *variant.fastest->value);
  for (const VariantByInput& variant : variants) {
    const Row& example = *variant.rows.front();
    Chart chart{.title = "histogram, " + example.variant,
                .subtitle = fmt::format("{} · {}, higher is better · {}", title, example.unit,
                                        describe_size(example.size, example.size_unit)),
                .only_for = device,
                .full_scale = fastest};
    for (const Row* row : variant.rows) {
      chart.bars.push_back({.device = device,
                            .label = row->input,
                            .value = row->value,
                            .text = format_figure(*row->value),
                            .detail = figure_with_unit(*row),
                            .warning = explain_warnings(row->warnings),
                            .test_id = row->test_id});
    }
    section.charts.push_back(std::move(chart));
  }
}

Section histograms(const ReportDevices& devices) {
  Section section{"histogram", "Histogram, by input",
                  "Where many values fall in one bin, updates collide. A time budget has to allow "
                  "for the worst input. Charts of one size share a scale."};
  for (std::size_t i = 0; i < devices.all.size(); ++i) {
    for (const VariantsAtSize& variants : histogram_by_input(devices.all[i]))
      add_histograms(section, variants, i, devices.titles[i]);
  }
  return section;
}

Section caches(const ReportDevices& devices) {
  Section section{"cache", "Cache and memory",
                  "The same work over ever more data. Each plateau is a level of the memory "
                  "hierarchy, and only the last one is memory."};
  Chart chase{"Pointer chase", "lower is better"};
  Chart multiply{"Elementwise multiply", "higher is better"};
  for (std::size_t i = 0; i < devices.all.size(); ++i) {
    const Result& result = devices.all[i];
    for (Chart* chart : {&chase, &multiply}) {
      chart->x_label = "working set (bytes)";
      chart->scale = Scale::log;
      Curve& curve = chart->curves.emplace_back(Curve{i});
      for (const Row* row : cache_curve(result, chart == &chase ? "chase" : "multiply")) {
        chart->y_label = (chart == &chase ? "latency (" : "bandwidth (") + row->unit + ')';
        curve.points.push_back(point_at_size(*row, *row->value, figure_with_unit(*row)));
      }
    }
    const std::string levels = describe_cache_levels(cache_levels(result));
    if (!levels.empty())
      chase.notes.push_back({fmt::format("{}: {}.", devices.titles[i], levels), i});
  }
  section.charts = {chase, multiply};
  return section;
}

Section roofline(const ReportDevices& devices) {
  Chart chart{.title = "Throughput by intensity",
              .subtitle = "higher is better",
              .x_label = "intensity (operations a byte)",
              .y_label = "throughput (GFLOP/s)",
              .scale = Scale::log};
  for (std::size_t i = 0; i < devices.all.size(); ++i) {
    const Roofline points = roofline_of(devices.all[i]);
    Curve& roof = chart.curves.emplace_back(Curve{i, Stroke::dashed, "roof"});
    for (const RooflinePoint& point : points.roof)
      roof.points.push_back({point.intensity, point.gflop_s});
    Curve& measured = chart.curves.emplace_back(Curve{i, Stroke::solid, "measured"});
    for (const auto& [intensity, gflop_s, row] : points.measured) {
      measured.points.push_back(point_of_row(*row, intensity, gflop_s,
                                             fmt::format("{:g} operations a byte", intensity),
                                             figure_with_unit(*row)));
    }
  }
  return {"roofline",
          "Roofline",
          "With few operations for each byte, memory sets the pace; with many, arithmetic does. "
          "Points are measured. The dashed roof comes from the measured peaks of bandwidth and "
          "float32 arithmetic.",
          {chart}};
}

}  // namespace

std::vector<Section> device_sections(const ReportDevices& devices, std::span<const Result> hosts) {
  return {speedups(devices), ladders(devices, hosts), histograms(devices), caches(devices),
          roofline(devices)};
}

}  // namespace clbench
