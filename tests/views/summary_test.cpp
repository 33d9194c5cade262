#include "views/terminal/summary.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "fixtures/made_up_runs.hpp"
#include "results/result_file.hpp"
#include "results/warnings.hpp"
#include "support/matchers.hpp"
#include "views/ladder_wording.hpp"
#include "views/terminal/detailed_summary.hpp"
#include "views/terminal/stress_summary.hpp"

namespace clbench::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kSummarisedRow = "vector_add/uniform/1000000000/tuned";
constexpr const char* kLongMesaName =
    "AMD Radeon RX 7900 XTX (radeonsi, navi31, LLVM 19.1.7, DRM 3.59, 6.12.9-200.fc41.x86_64)";

std::string summary_words(const MadeUpRun& run) {
  return plain_line(summary(std::vector{run.host, run.card}, {.width = 80}));
}

/// The first release's run of an H100, with the intervals that a run has today.
MadeUpRun reference_h100() {
  const auto read = [](const std::string& device) {
    return read_result(source_dir() / "tests/views/first_release" /
                       (device + "_anonymous_20261225T164832Z.json"));
  };
  MadeUpRun run{read("nvidia-h100-80gb-hbm3-0"), read("host")};
  for (Row& row : run.card.rows) {
    if (!row.speedup_resident || !row.speedup_end_to_end) continue;
    row.speedup_resident_range = {*row.speedup_resident / 1.12, *row.speedup_resident * 1.12};
    row.speedup_end_to_end_range = {*row.speedup_end_to_end / 1.2, *row.speedup_end_to_end * 1.2};
  }
  return run;
}

void expect_eighty_columns(const std::string& text) {
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = text.find('\n', start);
    EXPECT_LE(display_width(text.substr(start, end - start)), 80) << text;
    start = end + 1;
  }
}

/// What `show` prints, which must leave a line for the one that `run` adds.
std::string expect_show_to_fit(const MadeUpRun& run, int lines) {
  Sandbox sandbox;
  sandbox.set_env("COLUMNS", "80");
  save(sandbox, run);
  const std::string text = sandbox.clbench({"show"}).out;
  EXPECT_LT(std::ranges::count(text, '\n'), lines) << text;
  expect_eighty_columns(text);
  return plain_line(text);
}

TEST(StressSummary, KeepsRoomForTheLoadsNamesInEightyColumns) {
  Result card = reference_h100().card;
  card.stress_loads = {{.suite = "gemm",
                        .test_id = "gemm/float32/uniform/4096/tuned",
                        .status = Status::ok,
                        .unit = "GFLOP/s"}};
  for (const double second : {1, 2, 3, 4}) {
    card.stress.push_back({.test_id = card.stress_loads[0].test_id,
                           .elapsed_s = second,
                           .value = 600000,
                           .power_w = 400,
                           .clock_mhz = 1980,
                           .temperature_c = 60,
                           .load_share = 1});
  }
  const std::string text = stress_summary(std::vector{card}, {.width = 80});
  expect_eighty_columns(text);
  EXPECT_THAT(text, AllOf(HasSubstr("gemm float32 4096"), HasSubstr("1,500 GFLOP/J")));
}

TEST(Explain, NamesTheCasesThatItDoesNotCover) {
  Sandbox sandbox;
  save(sandbox, reference_h100());
  EXPECT_THAT(words_from(sandbox, {"explain", "gemm"}),
              HasSubstr("Not covered here: type=float64. --set"));
  EXPECT_THAT(words_from(sandbox, {"explain", "gemm", "--set", "type=float64"}),
              HasSubstr("Not covered here: type=float32. --set"));
  EXPECT_THAT(words_from(sandbox, {"explain", "histogram"}), Not(HasSubstr("Not covered")));
}

TEST(ShortSummary, SaysWhatARealCardIsGoodAtAndWhenItWinsInThirtyTwoLines) {
  EXPECT_THAT(
      expect_show_to_fit(reference_h100(), 32),
      AllOf(HasSubstr("Best at irregular work (histogram, 98.1×)"),
            HasSubstr("beats the CPU on every workload"),
            HasSubstr("only on gemm, genetic and convnet"),
            HasSubstr("compute float32 65,650 GFLOP/s"),
            HasSubstr("3,092 GB/s 23.6× ±12% 1Mi 0.056× ±20% never"),
            HasSubstr("gemm float32 [1] 4096 51,887 GFLOP/s 47.1× ±12% 384 4.68× ±20% 4096"),
            HasSubstr("[1] over_limit"), HasSubstr("16 more tests with warnings (drift)"),
            Not(has_pattern("chains|rung|speedup_limit|[0-9][~!<]"))));
}

TEST(ShortSummary, FitsAHotSmallCardWithALongName) {
  MadeUpRun run = reference_h100();
  run.card.device.name = kLongMesaName;
  run.card.device.vendor = "AMD";
  run.card.host.cpu_model = "AMD Ryzen 9 7950X 16-Core Processor";
  step_down(run.card, "vector_add", 128 << 20);
  for (Row& row : run.card.rows) {
    if (row.suite == "gemm" || row.suite == "convnet") add_warning(row, warning::kThrottled);
    if (row.type == "float16") fail(row, Status::unsupported, "no float16");
  }
  EXPECT_THAT(
      expect_show_to_fit(run, 32),
      AllOf(HasSubstr("RX 7900 XTX [H100 server] vs AMD Ryzen"), HasSubstr("throttled"),
            HasSubstr("51,887 GFLOP/s"), HasSubstr("vector_add 128Mi"), HasSubstr("unsupported")));
  const std::string details = detailed_summary(std::vector{run.card, run.host}, {.width = 80});
  expect_eighty_columns(details);
  EXPECT_THAT(plain_line(details), AllOf(HasSubstr(kLongMesaName), HasSubstr("23.6× 21.1–26.4"),
                                         Not(HasSubstr("rung"))));
}

TEST(ShortSummary, HasRoomForEightMoreWorkloadsOfSeveralInputsEach) {
  MadeUpRun run = reference_h100();
  for (Row row : std::vector(run.card.rows)) {
    if (row.suite != "histogram") continue;
    for (const char letter : std::string("jklmnopq")) {
      for (std::string* name : {&row.suite, &row.case_id, &row.test_id}) name->front() = letter;
      run.card.rows.push_back(row);
    }
  }
  EXPECT_THAT(expect_show_to_fit(run, 40), AllOf(HasSubstr("jistogram"), HasSubstr("qistogram")));
}

TEST(ShortSummary, TheInputThatIsWorstWithCopiesMayBeAnother) {
  MadeUpRun run = reference_h100();
  for (Row& row : run.card.rows) {
    if (row.suite != "histogram" || !row.speedup_end_to_end) continue;
    const bool slow_copies = row.input == "image";
    row.speedup_resident = slow_copies ? 90 : 50;
    row.speedup_end_to_end = slow_copies ? 0.125 : 2;
    row.speedup_resident_range = row.speedup_end_to_end_range = {};
    row.end_to_end.median = *row.cpu_s / *row.speedup_end_to_end;
  }
  EXPECT_THAT(summary_words(run), HasSubstr("50.0× 5000 0.12× never"));
  const Ladder ladder = find_ladder(run.card, run.host, {"histogram"}).value();
  EXPECT_DOUBLE_EQ(ladder.steps.back().speedup(), 0.125);
  EXPECT_THAT(verdict_sentences(run.card, ladder).at(1),
              AllOf(HasSubstr("loses at every size"), HasSubstr("image")));
}

TEST(Verdict, ASpeedUpWhoseIntervalHoldsOneIsNoWin) {
  MadeUpRun run = reference_h100();
  for (Row& row : run.card.rows) row.speedup_resident_range = {0.9, 100};
  const auto sentences =
      verdict_sentences(run.card, find_ladder(run.card, run.host, {"gemm"}).value());
  EXPECT_THAT(sentences.front(), HasSubstr("cannot be told from the CPU at 4096"));
  EXPECT_THAT(sentences.back(), HasSubstr("no clear gain"));
}

TEST(Verdict, ALevelSizeBelowTheLargestIsNeitherAWinNorALoss) {
  MadeUpRun run = made_up_run();
  const auto sentence = [&](double at_smallest, double at_largest) {
    Result card;
    for (const auto& [size, ratio] : {std::pair{100, at_smallest}, {9000, at_largest}}) {
      Row& row = card.rows.emplace_back(row_in(run.card, kSummarisedRow));
      row.size = size;
      row.case_id = std::to_string(size);
      row.speedup_resident = ratio;
      row.speedup_resident_range = {ratio / 1.5, ratio * 1.5};
    }
    return break_even_sentence(card, card.rows.back());
  };
  EXPECT_THAT(sentence(0.5, 3), HasSubstr("wins from 9000 elements (it loses at 100)"));
  EXPECT_THAT(sentence(2, 3), HasSubstr("wins at every size measured, from 100"));
  for (const double level : {0.9, 1.1}) {
    EXPECT_THAT(sentence(level, 3), HasSubstr("wins from 9000 elements (it is level at 100)"));
    EXPECT_THAT(sentence(level, 0.5), HasSubstr("Without copies it wins at no size, and loses"));
  }
}

TEST(ShortSummary, QuotesAWorkloadByItsWorstInputEvenWhereAllAreListed) {
  MadeUpRun run = reference_h100();
  std::erase_if(run.card.rows, [](const Row& row) {
    return row.group == Group::workloads && row.suite != "histogram";
  });
  EXPECT_THAT(summary_words(run), AllOf(HasSubstr("(histogram constant, 98.1×)"),
                                        HasSubstr("histogram uniform 1Gi 3,006 GB/s 160×")));
}

TEST(ShortSummary, DoesNotCallTheLargestCaseOfAnOlderFileSmall) {
  MadeUpRun run = reference_h100();
  std::erase_if(run.card.rows, [](const Row& row) { return row.group == Group::workloads; });
  EXPECT_THAT(summary_words(run),
              AllOf(HasSubstr("cache multiply 2 GiB 3,085 GB/s"), Not(HasSubstr("small"))));
}

TEST(ShortSummary, CallsASpeedupLevelIfItsIntervalHoldsOne) {
  MadeUpRun run = made_up_run();
  Row& row = row_in(run.card, kSummarisedRow);
  row.speedup_end_to_end = 1.05;
  row.speedup_end_to_end_range = {0.9, 1.2};
  row.speedup_resident_range = {10, 160};
  EXPECT_THAT(summary_words(run), AllOf(HasSubstr("40.0× 10.0–160 1000000 1.05× ±15% level"),
                                        HasSubstr("is at best level with the CPU")));
}

TEST(ShortSummary, DoesNotCallACardBestAtAFigureThatFlattersIt) {
  EXPECT_THAT(summary_words(made_up_run()), HasSubstr("Best at memory-bound work (vector_add"));
  for (const Warning& doubt : {warning::kImplausible, warning::kEditedKernel, warning::kBusyHost}) {
    MadeUpRun run = made_up_run();
    add_warning(row_in(run.card, kSummarisedRow), doubt);
    EXPECT_THAT(summary_words(run),
                AllOf(HasSubstr("vector_add [1]"), HasSubstr("See note [1]"),
                      HasSubstr("[1] " + std::string(doubt.code)), HasSubstr("(histogram")));
  }
}

TEST(ShortSummary, PointsToSeveralNotesInThePlural) {
  MadeUpRun run = made_up_run();
  add_warning(row_in(run.card, kSummarisedRow), warning::kImplausible);
  add_warning(row_in(run.card, kSummarisedRow), warning::kBusyHost);
  EXPECT_THAT(summary_words(run), HasSubstr("See notes [1,2]"));
}

TEST(BreakEvenSentence, SaysOnceWhatHoldsWithAndWithoutCopies) {
  MadeUpRun run = made_up_run();
  const Row& row = row_in(run.card, kSummarisedRow);
  EXPECT_THAT(break_even_sentence(run.card, row), HasSubstr("; with them it loses"));
  for (Row& one : run.card.rows) one.speedup_resident = one.speedup_end_to_end;
  EXPECT_THAT(break_even_sentence(run.card, row), HasSubstr("With or without copies it loses"));
}

TEST(ShortSummary, NamesEveryWarningThoughItsFigureIsNotShown) {
  for (const Warning& doubt : all_warnings()) {
    MadeUpRun run = made_up_run();
    add_warning(row_in(run.host, "vector_add/uniform/1000/simd"), doubt);
    EXPECT_THAT(summary_words(run), HasSubstr(std::string(doubt.code)));
    EXPECT_THAT(std::string(doubt.remedy), Not(HasSubstr("speedup_")));
  }
}

TEST(ShortSummary, ShowsAFailureInPlaceOfItsWorkloadsOtherInputs) {
  MadeUpRun run = reference_h100();
  for (Row& row : run.card.rows) {
    if (row.suite == "histogram" && row.input == "image" && row.headline) {
      fail(row, Status::wrong, "bin 7 is off");
    }
  }
  EXPECT_THAT(summary_words(run),
              AllOf(HasSubstr("1 test failed; see below"), has_pattern("histogram (1Gi )?wrong"),
                    HasSubstr("on 8 of 9 workloads"), HasSubstr("bin 7 is off")));
}

TEST(ShortSummary, MarksCachedSmallAndSteppedDownCases) {
  MadeUpRun run = made_up_run();
  step_down(run.card, "vector_add", 250'000'000);
  EXPECT_THAT(summary_words(run),
              AllOf(HasSubstr("vector_add [1]"),
                    HasSubstr("[1] Run at a smaller size to fit: vector_add 250000000")));
  std::erase_if(run.card.rows, [](const Row& row) { return row.headline; });
  EXPECT_THAT(summary_words(run), AllOf(HasSubstr("vector_add [1]"),
                                        HasSubstr("[1] A small case that may fit in cache"),
                                        Not(HasSubstr("Best at"))));
  for (Row& row : run.card.rows) row.traits.cache_sensitive = false;
  EXPECT_THAT(summary_words(run), HasSubstr("[1] Too small a case"));
}

TEST(ShortSummary, GivesTheReasonWhereADeviceRanNothing) {
  MadeUpRun run = made_up_run();
  for (Row& row : run.card.rows) fail(row, Status::skipped, "the driver hung");
  run.card.run.complete = false;
  EXPECT_THAT(summary_words(run), AllOf(HasSubstr("the driver hung"), HasSubstr("did not finish"),
                                        HasSubstr("60.0 GB/s")));
}

/// Runs each command that `text` suggests in a shell, and counts them.
int follow_next_steps(const Sandbox& sandbox, std::string text) {
  text.erase(0, text.find("Next: ") + 5);
  const Outcome outcome =
      sandbox.run({"sh", "-ec", "clbench() { \"$0\" \"$@\" >/dev/null; echo; }\n" + text,
                   program_path().string()});
  EXPECT_EQ(outcome.status, 0) << text << outcome.err;
  return static_cast<int>(std::ranges::count(outcome.out, '\n'));
}

TEST(NextSteps, WorkAsTypedForAnyFolderAndSelection) {
  Sandbox sandbox;
  sandbox.set_env("COLUMNS", "80");
  const std::string far(60, 'x');
  save(sandbox, made_up_run({.label = "a b"}), "Tom's  $runs/");
  save(sandbox, made_up_run({.card = kLongMesaName}), far + "/");
  const auto follow = [&](const std::vector<std::string>& command) {
    const std::string text = sandbox.clbench(command).out;
    expect_eighty_columns(text);
    return follow_next_steps(sandbox, text);
  };
  EXPECT_EQ(follow({"show", "Tom's  $runs", "--device", "gpu"}), 3);
  EXPECT_EQ(follow({"show", "Tom's  $runs", "--device", "host", "--label", "a b"}), 2);
  EXPECT_GE(follow({"show", far}), 2);
  std::filesystem::remove(sandbox.path() / "Tom's  $runs/host.json");
  EXPECT_EQ(follow({"show", "Tom's  $runs"}), 2);
}

TEST(NextSteps, FollowARunAndWorkOnItsFolder) {
  Sandbox sandbox;
  sandbox.set_env("COLUMNS", "80");
  const Outcome outcome = sandbox.clbench({"--quick", "--no-peaks", "--suite", "vector_add",
                                           "--size", "1000", "--threads", "1", "--out", "my runs"});
  expect_eighty_columns(outcome.out);
  EXPECT_THAT(outcome.out, HasSubstr("Saved 2 files in my runs\nNext: "));
  EXPECT_EQ(follow_next_steps(sandbox, outcome.out), 3);
}

TEST(NarrowSummary, KeepsTheSizeOfASmallCaseWhereItDropsTheRate) {
  MadeUpRun run = made_up_run();
  step_down(run.card, "vector_add", 1'000'000, false);
  Sandbox sandbox;
  save(sandbox, run);
  sandbox.set_env("COLUMNS", "50");
  EXPECT_THAT(words_from(sandbox, {"show", "--suite", "vector_add"}),
              AllOf(has_pattern("vector_add [^ ]+ 1000000 "), Not(HasSubstr("GB/s"))));
}

}  // namespace
}  // namespace clbench::testing
