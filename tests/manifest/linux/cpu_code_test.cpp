#include "manifest/own_problem_test.hpp"
#include "results/warnings.hpp"

namespace clbench::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class OwnCpuCode : public OwnProblem {
 protected:
  OwnCpuCode() {
    std::filesystem::copy(CLBENCH_CPU_FUNCTIONS, box_.path() / "libmine.so");
    set(R"("cpu": {"library": "libmine", "function": "twice", "args": ["x", {"uint": "n"}]})");
  }

  void use_function(const char* name) { manifest_["cpu"]["function"] = name; }

  /// With each kind of reference in turn.
  void for_each_check(const std::function<void()>& action) {
    for (const char* check :
         {R"({"files": {"x": "y.npy"}})",
          R"({"steps": [{"kernel": "doubled", "global": ["n"], "args": ["x"]}]})"}) {
      set(std::string(R"("check": )") + check);
      SCOPED_TRACE(check);
      action();
    }
  }
};

TEST_F(OwnCpuCode, GivesSpeedUpsWithIntervalsAndSaysWhoseCodeItIs) {
  for_each_check([&] {
    expect_ok();
    EXPECT_EQ(device_.cpu_variant, "own_code");
    EXPECT_EQ(device_.cpu_s, host_.resident.median);
    EXPECT_FALSE(device_.cpu_threads);
    EXPECT_TRUE(device_.speedup_end_to_end && device_.speedup_resident_range.low);
  });
  EXPECT_THAT(plain_line(box_.clbench({"show", "run1"}).out),
              HasSubstr("The baseline is your own code"));
  EXPECT_THAT(plain_line(box_.clbench({"explain", "mine", "run1"}).out),
              AllOf(HasSubstr("against your own CPU code"), HasSubstr("Verdict")));
}

TEST_F(OwnCpuCode, AWrongOneOrACrashCostsOnlyItsRow) {
  for_each_check([&] {
    for (const auto& [name, status] :
         {std::pair{"thrice", Status::wrong}, {"crash", Status::crashed}}) {
      use_function(name);
      EXPECT_EQ(run().status, 1);
      EXPECT_EQ(host_.status, status) << host_.reason;
      EXPECT_TRUE(device_.ok()) << device_.reason;
      EXPECT_FALSE(device_.speedup_resident);
    }
  });
}

TEST_F(OwnCpuCode, IsTheReferenceWhereThereIsNoOther) {
  set(R"("check": null)");
  expect_ok();
  EXPECT_TRUE(device_.speedup_resident);
  use_function("thrice");
  expect_row(Status::wrong, "x[0] is 2, expected 3");
  use_function("crash");
  expect_row(Status::crashed, "Its reference is the CPU function");
}

TEST_F(OwnCpuCode, IsNotBlamedWhereItsReferenceCannotRun) {
  set(R"("require": "n > 4", "check": {"steps": [{"kernel": "doubled", "global": ["n"], "args": ["x"]}]})");
  run();
  EXPECT_EQ(host_.status, Status::unsupported) << host_.reason;
}

TEST_F(OwnCpuCode, MustNotChangeAnInput) {
  manifest_["buffers"]["other"] = {{"role", "input"}, {"count", 1}};
  manifest_["cpu"]["args"].push_back("other");
  use_function("twice_and_spoil_the_third");
  EXPECT_EQ(run().status, 1);
  EXPECT_THAT(host_.reason, HasSubstr("overwrote its input 'other'"));
  set(R"("check": null)");
  expect_row(Status::error, "the reference: the CPU function overwrote");
}

TEST_F(OwnCpuCode, GetsItsNumbersAfreshInEveryCall) {
  use_function("twice_counting_down");
  expect_ok();
  EXPECT_TRUE(host_.ok()) << host_.reason;
}

TEST_F(OwnCpuCode, IsNamedWhereItLeavesAnExpectedValueUnwritten) {
  set(R"("check": null)");
  manifest_["buffers"]["forgotten"] = {{"role", "output"}, {"count", 1}};
  manifest_["cpu"]["args"].push_back("forgotten");
  expect_row(Status::error, "forgotten[0] is not finite, or the CPU function");
}

TEST_F(OwnCpuCode, OneFarBelowTheHostsRoofIsAWeakBaseline) {
  use_function("twice_slowly");
  const Outcome outcome = run("--quick");
  EXPECT_TRUE(has_warning(device_, warning::kWeakBaseline)) << device_.warnings;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("weak_baseline"), Not(HasSubstr("over_limit"))));
}

TEST_F(OwnCpuCode, AMissingLibraryOrFunctionIsBadUsage) {
  use_function("absent");
  expect_refusal("cpu.function: 'libmine.so' has no function 'absent'");
  box_.write("libmine.so", "no library at all");
  expect_refusal("cpu.library: 'libmine.so' does not load");
  manifest_["cpu"]["library"] = "other.so";
  expect_refusal("cpu.library: there is no file 'other.so'");
}

TEST_F(OwnCpuCode, AnUnverifiedRowGetsNoSpeedUp) {
  set(R"("check": "none")");
  expect_ok();
  EXPECT_FALSE(device_.speedup_resident || device_.max_error || device_.tolerance);
  EXPECT_TRUE(has_warning(device_, warning::kUnverified) &&
              has_warning(host_, warning::kUnverified));
}

}  // namespace
}  // namespace clbench::testing
