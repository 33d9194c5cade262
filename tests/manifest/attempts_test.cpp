// What a user sees of their kernels: in one run, and from one attempt to the next.

#include <set>

#include "base/files.hpp"
#include "manifest/own_problem_test.hpp"
#include "views/figures.hpp"

namespace clbench::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::size_t times_in(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

class OwnAttempts : public OwnProblem {
 protected:
  [[nodiscard]] nlohmann::json compared(const std::string& folders, const char* list) const {
    return nlohmann::json::parse(
               box_.clbench(split("compare --json --device opencl-cpu " + folders, ' ')).out)
        .at(list);
  }
};

TEST_F(OwnAttempts, TheTimesAndAFailuresReasonAreEachPrintedOnce) {
  const std::string good = run().out;
  EXPECT_THAT(good, AllOf(HasSubstr(format_seconds(*device_.resident.median)),
                          HasSubstr(format_seconds(*device_.end_to_end.median))));
  EXPECT_EQ(times_in(good, "GB/s"), 1) << good;
  EXPECT_EQ(times_in(box_.clbench({"show", "--details", "run1"}).out, "GB/s"), 1);
  manifest_["steps"][0]["kernel"] = "thrice";
  EXPECT_EQ(times_in(plain_line(run().out), "x[0] is 3"), 1);
  EXPECT_EQ(times_in(plain_line(box_.clbench({"show", "--details", "run2"}).out), "x[0] is 3"), 1);
  EXPECT_THAT(box_.clbench({"explain", "mine", "run2"}).err, HasSubstr("is 'wrong'"));
}

TEST_F(OwnAttempts, ThoseWithTheSameBuffersAndWorkAreRanked) {
  box_.write("first.json", manifest_.dump());
  set(R"("name": "second", "steps": [{"kernel": "doubled", "global": ["n"], "args": ["x"]}])");
  EXPECT_THAT(run("--quick --no-peaks --manifest first.json").out, HasSubstr("the fastest"));
  run("--quick --no-peaks --label second");
  set(R"("name": "third")");
  run("--quick --no-peaks --label third");
  for (const char* folders : {"run1", "run2 run3"}) {
    const auto ranks = compared(folders, "own_kernels");
    ASSERT_EQ(ranks.size(), 2) << folders;
    EXPECT_NEAR(ranks[1].at("ratio"),
                ranks[0].at("resident_s").get<double>() / ranks[1].at("resident_s").get<double>(),
                1e-3);
    EXPECT_TRUE(ranks[1].at("verdict").is_string());
  }
  EXPECT_THAT(box_.clbench({"compare", "run2", "run3"}).out,
              AllOf(HasSubstr("second [second]"), HasSubstr("third [third]")));

  ASSERT_EQ(box_.clbench(split("compare run2 run3 -o post.md", ' ')).status, 0);
  EXPECT_THAT(read_file(box_.path() / "post.md").value(), HasSubstr("Against the fastest"));
}

TEST_F(OwnAttempts, OtherCountsTurnsOrDataAreOtherWork) {
  std::set<std::string> seen;
  const auto expect_new_work = [&] {
    run();
    EXPECT_TRUE(seen.insert(device_.work_id).second) << manifest_;
  };
  set(R"("check": "none")");
  expect_new_work();
  box_.write("x.npy", npy_file<float>("<f4", "(4,)", {1, 2, 3, 5}));
  expect_new_work();
  EXPECT_EQ(compared("run1 run2 --all-runs", "rows").at(1).at("verdict"), "other version");
  manifest_["steps"] = nlohmann::json::array({{{"repeat", 2}, {"steps", manifest_["steps"]}}});
  expect_new_work();
  manifest_["steps"][0]["repeat"] = 3;
  expect_new_work();
  set(R"("work": {"bytes": 1000})");
  expect_new_work();
}

TEST_F(OwnAttempts, AnUnverifiedOneIsTimedAndMarkedAndGetsNoVerdict) {
  run("--quick --no-peaks --label checked");
  set(R"("check": "none")");
  const Outcome outcome = run("--quick --no-peaks --label unchecked");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("unverified"));
  EXPECT_EQ(compared("run1 run2", "rows").at(1).at("verdict"), "unverified");
  // A gate with nothing that it could check must not pass.
  EXPECT_EQ(box_.clbench(split("compare run1 run2 --fail-on-regression 5", ' ')).status, 2);
  set(R"("name": "second")");
  run("--quick --no-peaks --label second");
  const auto ranks = compared("run1 run3", "own_kernels");
  ASSERT_EQ(ranks.size(), 2);
  EXPECT_EQ(ranks[0].at("variant"), "mine");
  EXPECT_TRUE(ranks[1].at("ratio").is_null());
}

TEST_F(OwnAttempts, ARunThatMeasuresNothingFailsAndSaysWhy) {
  set(R"("require": "n > 4")");
  const Outcome outcome = run();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(plain_line(outcome.out), HasSubstr("'require' rules it out"));
  set(R"("require": null)");
  EXPECT_EQ(run("--quick --no-peaks --device host").status, 1);
}

TEST_F(OwnAttempts, OneNamedLikeABuiltInSuiteHasAHistoryOfItsOwn) {
  ASSERT_EQ(box_.clbench(split("--suite nbody --size 4 --quick --no-peaks --out run0", ' ')).status,
            0);
  set(R"("name": "nbody", "axes": {"input": ["uniform"]})");
  run();
  const Outcome history = box_.clbench(split("history run0 run1 --device opencl-cpu", ' '));
  EXPECT_THAT(history.out, AllOf(HasSubstr("your nbody"), HasSubstr("GFLOP/s"), HasSubstr("GB/s")));
}

TEST_F(OwnAttempts, InitWritesAManifestThatRunsAndNeverOverwritesOne) {
  box_.write("my kernels/Gemm.cl", R"(
    #define KERNEL __kernel
    #ifdef WIDE
    typedef double REAL;
    #else
    #define REAL float
    #endif
    typedef struct __attribute__((aligned(16))) { float2 a, b; uint count; } Settings;
    // __kernel void gone(__global float* x) {}
    #if 0
    #ifdef OLD
    #else
    #endif
    __kernel void gone_too(__global float* x) {}
    #endif
    inline float helper(float x) { return x; }
    kernel __attribute__((reqd_work_group_size(8, 4, 1))) void first(
        const __global REAL* restrict in, global unsigned int out[], local float4* room, Settings s) {
      out[get_global_id(0) + get_global_id(1) * s.count] = helper(in[0]);
    }
    KERNEL void second(__read_only image2d_t picture, sampler_t how, __global unsigned int* out, const uchar shift, int width) {
      out[get_global_id(0)] += read_imagef(picture, how, (int2)(0, 0)).x * shift * width;
    })");
  ASSERT_EQ(box_.clbench({"init", "my kernels/Gemm.cl", "-o", "start.json"}).status, 0);
  const std::string text = read_file(box_.path() / "start.json").value();
  EXPECT_THAT(text, AllOf(HasSubstr("defines this type in several ways"), HasSubstr("second"),
                          Not(HasSubstr("gone"))));
  const auto written = nlohmann::json::parse(text, nullptr, true, true);
  EXPECT_EQ(written.at("name"), "my_gemm");
  EXPECT_EQ(written.at("buffers").at("in").at("role"), "input");
  EXPECT_EQ(written.at("steps")[0],
            nlohmann::json::parse(R"({"kernel": "first", "global": ["n", "n"], "local": [8, 4],
      "args": ["in", "out", {"local": 4096}, {"struct": [{"float2": 1}, {"float2": 1}, {"uint": "n"}]}]})"));
  const Outcome outcome =
      box_.clbench(split("--manifest start.json --quick --no-peaks --size 64", ' '));
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;

  box_.write("k.json", "mine");
  EXPECT_EQ(box_.clbench({"init", "k.cl"}).status, 2);
  EXPECT_EQ(read_file(box_.path() / "k.json"), "mine");
  EXPECT_THAT(box_.clbench({"init", "k.json", "-o", "new.json"}).err,
              HasSubstr("defines no kernel"));
}

TEST_F(OwnAttempts, OnlyANearNameIsSuggested) {
  EXPECT_THAT(box_.clbench({"--json"}).err, Not(HasSubstr("did you mean")));
  EXPECT_THAT(box_.clbench({"--sutie"}).err, HasSubstr("did you mean '--suite'?"));
}

}  // namespace
}  // namespace clbench::testing
