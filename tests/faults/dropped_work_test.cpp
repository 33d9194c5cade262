// Drivers that do the checked runs and not the timed ones, and runs that are only held up.

#include <chrono>
#include <csignal>
#include <thread>

#include "faults/fault_test.hpp"

namespace clbench::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using DroppedWork = FaultTest;

TEST_F(DroppedWork, ADriverThatDropsOnlyTimedLaunchesIsWrongAtAnySize) {
  inject({"clEnqueueNDRangeKernel coast"});
  EXPECT_EQ(run({"--variant", "vector", "--size", "1,5000,1Mi"}).status, 1);
  EXPECT_THAT(statuses(), ElementsAre("vector wrong", "vector wrong", "vector wrong"));
  EXPECT_THAT(row("vector").reason, HasSubstr("a timed run left a wrong answer"));
}

TEST_F(DroppedWork, SoIsOneThatRecoversBeforeTheLastCheck) {
  inject({"clEnqueueNDRangeKernel ignore after=1 times=100"});
  EXPECT_EQ(run({"--variant", "scalar"}).status, 1);
  EXPECT_THAT(statuses(), ElementsAre("scalar wrong"));
}

TEST_F(DroppedWork, AClearThatWipesTheMarkDoesNotHideADroppedLaunch) {
  inject({"clEnqueueNDRangeKernel ignore after=2 times=100"});
  run({"--suite", "histogram", "--variant", "global_atomics", "--set", "input=constant"});
  EXPECT_THAT(statuses(), ElementsAre("global_atomics wrong"));
}

TEST_F(DroppedWork, ADownloadThatIsSlowIntoMemoryJustWrittenSkipsNothing) {
  pose_as(faults::kGeforce2Gb);
  inject({"clEnqueueReadBuffer snoop=20000 above=10000"});
  EXPECT_EQ(run({"--variant", "vector"}).status, 0);
  EXPECT_THAT(statuses(), ElementsAre("vector ok"));
  EXPECT_TRUE(row("vector").end_to_end_pinned.median);
  run({"--suite", "transfer", "--size", "64Ki", "--set",
       "direction=download,both,memory=ordinary,pinned"});
  EXPECT_THAT(statuses(), ElementsAre("copy ok", "copy ok", "copy ok", "copy ok"));
}

// The kernel starts to skip if its second run finds no mark, which only a clock with copies allows.
TEST_F(DroppedWork, SuchADownloadDoesNotHideWorkThatAKernelSkips) {
  box_.write("mine.cl", R"(
      __kernel void add(__global const float* a, __global const float* b, __global float* c,
                        volatile __global uint* kept, uint n) {
        const uint runs = kept[0] == 1 || kept[0] == 2 ? kept[0] : 0;
        uint right = 0;
        for (uint i = 0; i < n; ++i) {
          right += c[i] == a[i] + b[i];
          c[i] = a[i] + b[i];
        }
        if (runs < 2) {
          kept[0] = runs + 1;
          kept[1] = runs == 1 && right == n;
        }
        for (uint i = 0; i < 10000000 && !kept[1]; ++i) kept[2] = i;
      })");
  box_.write("mine.json", R"({
      "format_version": 1, "name": "mine", "extends": "vector_add", "source": "mine.cl",
      "buffers": {"kept": {"role": "scratch", "type": "uint32", "count": 3}},
      "steps": [{"kernel": "add", "global": [1], "args": ["a", "b", "c", "kept", {"uint": "n"}]}]})");
  pose_as(faults::kGeforce2Gb);
  inject({"clEnqueueReadBuffer snoop=50000 above=10000"});
  EXPECT_EQ(run({"--manifest", "mine.json", "--variant", "mine"}).status, 1);
  EXPECT_THAT(row("mine").reason, HasSubstr("the timed runs skip work"));
}

TEST_F(DroppedWork, ARunThatIsSuspendedForLongerThanItsTimeoutGoesOn) {
  using namespace std::chrono_literals;
  const Words options = {"--variant", "scalar", "--timeout", kShortTimeout};
  warm_up({"--variant", "scalar"});
  inject({"clEnqueueNDRangeKernel pause=" + (box_.path() / "go").string() + " after=3 times=1"});
  const int pid = box_.start(short_run(options));
  for (int i = 0; i < 6000 && fired("pause") == 0; ++i) std::this_thread::sleep_for(10ms);
  // The worker stands still in the driver, as it would if it were suspended too.
  kill(pid, SIGSTOP);
  std::this_thread::sleep_for(5.5s);
  kill(pid, SIGCONT);
  std::this_thread::sleep_for(100ms);
  box_.write("go", "");
  const Outcome outcome = box_.wait(pid);
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  for (const Result& result : box_.results()) {
    for (const Row& one : result.rows) EXPECT_LT(one.resident.median.value_or(9), 1) << one.test_id;
  }
}

}  // namespace
}  // namespace clbench::testing
