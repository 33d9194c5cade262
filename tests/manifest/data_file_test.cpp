#include "manifest/own_problem_test.hpp"

namespace clbench::testing {
namespace {

using OwnFiles = OwnProblem;

TEST_F(OwnFiles, AnyTypeThatConvertsExactlyGivesTheSameResult) {
  const std::string second_version =
      std::string("\x93NUMPY\x02\x00\x76\x00\x00\x00", 12) +
      npy_file<std::uint8_t>("|u1", "(4, 1)", {1, 2, 3, 4}, "True").substr(10);
  for (const std::string& file :
       {npy_file<std::int64_t>("<i8", "(2, 2)", {1, 2, 3, 4}),
        npy_file<std::uint16_t>(">u2", "(4,)", {0x100, 0x200, 0x300, 0x400}),
        npy_file<std::uint16_t>("<f2", "(4,)", {0x3C00, 0x4000, 0x4200, 0x4400}), second_version}) {
    box_.write("x.npy", file);
    expect_ok();
  }
}

TEST_F(OwnFiles, EachSizeAndAxisValueHasItsOwn) {
  box_.write("a_2.npy", npy_file<float>("<f4", "(2,)", {5, 6}));
  box_.write("twice_a_2.npy", npy_file<float>("<f4", "(2,)", {10, 12}));
  set(R"("sizes": [2, 4], "axes": {"data": ["a"]}, "check": {"files": {"x": "twice_{data}_{n}.npy"}})");
  manifest_["buffers"]["x"]["fill"]["file"] = "{data}_{n}.npy";
  expect_refusal("cannot read 'a_4.npy'");
  EXPECT_EQ(run("--quick --no-peaks --size 2").status, 0);
}

TEST_F(OwnFiles, ABadOneIsRefusedWithTheCauseBeforeAnythingRuns) {
  const std::vector<float> four = {1, 2, 3, 4};
  const std::string good = npy_file("<f4", "(4,)", four);
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "it ends within its header"},
      {good.substr(0, 60), "it ends within its header"},
      {good.substr(0, good.size() - 1), "promises 16 bytes of elements, and 15 follow"},
      {good + good, "promises 16 bytes"},
      {"1.0, 2.0, 3.0, 4.0", "is no NumPy file"},
      {"PK\x03\x04 and so on", "is an .npz archive"},
      {std::string("\x93NUMPY\x09\x00\x76\x00", 10), "unknown format version 9"},
      {std::string("\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF", 12), "the limit is 16384"},
      {npy_file("<f4", "(4", four), "does not give a type, an order and a shape"},
      {npy_file("<f4", "(-4,)", four), "its shape is not of whole numbers"},
      {npy_file("<f4", "(4294967296, 4294967296)", four), "over 2^53 elements"},
      {npy_file("<f4", "(2, 2)", four, "True"), "is in Fortran order"},
      {npy_file("<c8", "(2,)", four), "holds complex numbers"},
      {npy_file("|O", "(4,)", four), "no plain numbers"},
      {npy_file<float>("<f4", "(1, 3)", {1, 2, 3}),
       "has the shape (1, 3), or 3 elements, and the buffer x needs 4"},
      {npy_file<double>("<f8", "(4,)", {1, 2, 0.1, 4}),
       "its element 2, about 0.1, is no exact float32"},
      {npy_file<std::int32_t>("<i4", "(4,)", {1, 16777217, 3, 4}), "its element 1"}};
  for (const auto& [file, cause] : cases) {
    box_.write("x.npy", file);
    expect_refusal(cause);
  }
}

TEST_F(OwnFiles, WholeNumbersMustFitTheirBuffer) {
  manifest_["buffers"]["x"]["type"] = "uint8";
  for (const double bad : {-1.0, 256.0, 0.5, std::nan("")}) {
    box_.write("x.npy", npy_file<double>("<f8", "(4,)", {1, 2, 3, bad}));
    expect_refusal("is no exact uint8");
  }
}

TEST_F(OwnFiles, AFailedFloatCheckGivesTheLargestErrorAndATolerance) {
  box_.write("y.npy", npy_file<double>("<f8", "(4,)", {2.00000002, 4, 6, 8.0000016}));
  expect_row(
      Status::wrong,
      R"(the largest relative error in x is 2e-07, and check.tolerance is 0. If rounding explains that, set "tolerance": 1e-06)");
  manifest_["check"]["tolerance"] = 1e-6;
  expect_ok();
  box_.write("y.npy", npy_file<double>("<f8", "(4,)", {-2, 4, 6, 8}));
  expect_row(Status::wrong, "is 2, and check.tolerance is 1e-06. Rounding seldom explains");
}

TEST_F(OwnFiles, AFloorIsAdvisedOnlyWhereItMakesTheCheckPass) {
  box_.write("y.npy", npy_file<double>("<f8", "(4,)", {0, 4, 6, 8}));
  expect_row(Status::wrong, "Rounding seldom explains");
  box_.write("x.npy", npy_file<float>("<f4", "(4,)", {1e-6F, 2, 3, 4}));
  expect_row(Status::wrong, R"(set "floor": 4 and "tolerance": 1e-06)");
  manifest_["check"].update({{"floor", 4}, {"tolerance", 1e-6}});
  expect_ok();
}

}  // namespace
}  // namespace clbench::testing
