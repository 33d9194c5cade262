// In-out buffers, loops, copies, options and every kind of argument.

#include "manifest/own_problem_test.hpp"

namespace clbench::testing {
namespace {

using OwnSteps = OwnProblem;

TEST_F(OwnSteps, WorkInPlaceStartsAfreshInEveryRunAndMustChangeSomething) {
  expect_ok();
  EXPECT_EQ(device_.bytes, 32);
  set(R"("steps": [{"kernel": "thrice", "global": ["n"], "args": ["x"]}])");
  expect_row(Status::wrong, "x[0] is 3, expected 2");
  set(R"("check": {"files": {"x": "x.npy"}})");
  expect_row(Status::error, "a kernel that does nothing would pass");
}

TEST_F(OwnSteps, TheToleranceMustNotHideTheChangeToOneOfSeveralBuffers) {
  box_.write("z.npy", npy_file<double>("<f8", "(4,)", {1, 2, 3, 4.0001}));
  manifest_["buffers"]["z"] = manifest_["buffers"]["x"];
  set(R"("check": {"files": {"x": "y.npy", "z": "z.npy"}, "tolerance": 1e-3})");
  expect_row(Status::error, "a kernel that leaves z as it is would pass");
  manifest_["check"]["files"]["z"] = "x.npy";
  expect_ok();
}

TEST_F(OwnSteps, ALoopLeavesItsResultInTheFirstBufferAfterAnyCount) {
  box_.write("k.cl", R"(
    __kernel void step_up(__global const float* from, __global float* to) {
      to[get_global_id(0)] = from[get_global_id(0)] + 1;
    })");
  manifest_["buffers"]["next"] = {{"role", "scratch"}, {"count", "n"}};
  for (const int turns : {1, 2, 101}) {
    const double first = 1 + turns;
    box_.write("y.npy", npy_file<double>("<f8", "(4,)", {first, first + 1, first + 2, first + 3}));
    set(fmt::format(R"("steps": [{{"repeat": {}, "swap": ["x", "next"], "steps": [
        {{"kernel": "step_up", "global": ["n"], "args": ["x", "next"]}}]}}])",
                    turns));
    expect_ok();
  }
  manifest_["steps"][0]["repeat"] = 1e7;
  expect_refusal("makes more than 1000000 steps");
  manifest_["steps"][0]["repeat"] = 1;
  manifest_["buffers"]["next"]["count"] = "n + 1";
  expect_refusal("x and next differ in their type, count or image");
}

TEST_F(OwnSteps, ALoopEndsWhenItsFlagIsZeroAndACopyIsAStep) {
  box_.write("k.cl", R"(
    __kernel void grow(__global float* x, __global int* again) {
      if ((x[get_global_id(0)] *= 2) < 30) *again = 1;
    })");
  box_.write("y.npy", npy_file<double>("<f8", "(4,)", {32, 64, 96, 128}));
  set(R"("buffers": {"x": {"role": "input", "count": "n", "fill": {"file": "x.npy"}},
                     "y": {"role": "output", "count": "n"},
                     "again": {"role": "scratch", "type": "int", "count": 1}},
         "steps": [{"copy": "x", "to": "y"}, {"repeat": 100, "until_zero": "again", "steps": [
           {"clear": "again"}, {"kernel": "grow", "global": ["n"], "args": ["y", "again"]}]}],
         "check": {"files": {"y": "y.npy"}})");
  expect_ok();
  manifest_["steps"][0] = {{"copy", "y"}, {"to", "x"}};
  expect_refusal("steps[0].to: inputs must not change");
}

TEST_F(OwnSteps, SmallVectorAndStructureArgumentsArriveAsOpenClLaysThemOut) {
  box_.write("k.cl", R"(
    typedef struct { short low; long high; } Inner;
    typedef struct { char c; float3 v; uchar u; Inner inner; float last; } Outer;
    __kernel void take(__global float* x, uchar a, short b, int3 c, float16 d, Outer s) {
      x[0] = a + b;
      x[1] = c.x + c.z + d.sf;
      x[2] = s.c + s.v.z + s.u;
      x[3] = s.inner.low + (s.inner.high >> 32) + s.last + FROM_OPTIONS;
    })");
  box_.write("y.npy", npy_file<double>("<f8", "(4,)", {-100, 5.5, 252, 1001.25}));
  set(R"("options": ["-DFROM_OPTIONS=1000", "-cl-std=CL1.1"], "steps": [{"kernel": "take", "global": [1], "args": [
    "x", {"uchar": 200}, {"short": -300}, {"int3": [1, 2, "n"]}, {"float16": 0.5},
    {"struct": [{"char": -1}, {"float3": [1, 2, 3]}, {"uchar": 250},
                {"struct": [{"short": -2}, {"long": "3 * 2^32"}]}, {"float": 0.25}]}]}])");
  expect_ok();
  EXPECT_EQ(device_.options, "-DFROM_OPTIONS=1000 -cl-std=CL1.1");
  auto& arguments = manifest_["steps"][0]["args"];
  arguments[3] = {{"int4", 1}};
  expect_row(Status::error, "'int3 c' takes int3, and is given int4");
  arguments[3] = {{"int3", {1, 2}}};
  expect_refusal("give 3 values, or one for all");
  arguments[3] = {{"uchar", 256}};
  expect_refusal("args[3].uchar");
}

TEST_F(OwnSteps, Float16BuffersNeedNoExtension) {
  box_.write("k.cl", R"(
    __kernel void twice(__global half* x) {
      vstore_half(2 * vload_half(get_global_id(0), x), get_global_id(0), x);
    })");
  manifest_["buffers"]["x"]["type"] = "float16";
  expect_ok();
  EXPECT_EQ(device_.type, "float16");
  box_.write("y.npy", npy_file<double>("<f8", "(4,)", {2, 4, 6, 8.01}));
  expect_row(Status::wrong, "x[3] is 8, expected 8.01");
}

TEST_F(OwnSteps, ImagesAreWrittenSwappedClearedAndCopied) {
  box_.write("k.cl", R"(
    __kernel void add_right(read_only image2d_t from, read_only image2d_t zero,
                            write_only image2d_t to, sampler_t s) {
      const int2 at = (int2)(get_global_id(0), get_global_id(1));
      write_imageui(to, at, read_imageui(from, s, at) + read_imageui(from, s, at + (int2)(1, 0)) +
                                read_imageui(zero, s, at));
    })");
  box_.write("x.npy", npy_file<float>("<f4", "(2, 3)", {1, 2, 3, 4, 5, 6}));
  box_.write("y.npy", npy_file<double>("<f8", "(2, 3)", {19, 23, 24, 43, 47, 48}));
  set(fmt::format(R"("buffers": {{"x": {{"role": "inout", "fill": {{"file": "x.npy"}}, {0}}},
                                  "y": {{"role": "output", {0}}},
                                  "next": {{"role": "scratch", {0}}}, "zero": {{"role": "scratch", {0}}}}})",
                  R"("type": "uint8", "image": {"width": 3, "height": 2})"));
  set(R"("check": {"files": {"x": "y.npy", "y": "y.npy"}}, "steps": [
    {"clear": "zero"},
    {"repeat": 3, "swap": ["x", "next"], "steps": [{"kernel": "add_right", "global": [3, 2], "args": [
      {"image": "x"}, {"image": "zero"}, {"image": "next"}, {"sampler": {}}]}]},
    {"copy": "x", "to": "y"}])");
  expect_ok();
  auto& launch = manifest_["steps"][1]["steps"][0];
  launch["args"][3]["sampler"] = {{"addressing", "clamp"}};
  expect_row(Status::wrong, "expected 19");
  launch["args"][1] = "x";
  expect_refusal("only an input can be an image in one place and a buffer in another");
  box_.write("x.npy", npy_file<float>("<f4", "(3, 2)", {1, 2, 3, 4, 5, 6}));
  expect_refusal(
      "has the shape (3, 2), and the image x needs (height, width, channels) = (2, 3, 1)");
}

TEST_F(OwnSteps, AnImageThatIsWrittenInPartIsWrong) {
  box_.write("k.cl",
             "__kernel void one(write_only image2d_t y) { write_imagef(y, (int2)(get_global_id(0), "
             "0), 1); }");
  box_.write("y.npy", npy_file<float>("<f4", "(4,)", {1, 1, 1, 1}));
  set(R"("buffers": {"y": {"role": "output", "image": {"width": "n", "height": 1}}},
         "steps": [{"kernel": "one", "global": ["n - 1"], "args": [{"image": "y"}]}],
         "check": {"files": {"y": "y.npy"}})");
  expect_row(Status::wrong, "y[3] is NaN or was never written");
}

}  // namespace
}  // namespace clbench::testing
