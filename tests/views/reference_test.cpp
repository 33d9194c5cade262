// The real runs that ship with the project must open in every later release.

#include <gmock/gmock.h>

#include <filesystem>

#include "fixtures/made_up_runs.hpp"
#include "results/result_file.hpp"

namespace clbench::testing {
namespace {

std::string reference_folder() { return (source_dir() / "results/reference").string(); }

TEST(ReferenceRuns, OpenInEveryCommand) {
  const Sandbox sandbox;
  for (std::vector<std::string> command :
       std::vector<std::vector<std::string>>{{"show"},
                                             {"explain", "gemm"},
                                             {"compare"},
                                             {"export", "-o", "all.xlsx"},
                                             {"report", "-o", "all.html"}}) {
    command.push_back(reference_folder());
    const Outcome outcome = sandbox.clbench(command);
    EXPECT_EQ(outcome.status, 0) << command.front() << ": " << outcome.err;
  }
}

TEST(ReferenceRuns, HaveNoWarningOnAHeadlineRow) {
  int headlines = 0;
  for (const auto& entry : std::filesystem::directory_iterator(reference_folder())) {
    if (!entry.is_regular_file()) continue;
    for (const Row& row : read_result(entry.path()).rows) {
      if (!row.headline) continue;
      ++headlines;
      EXPECT_EQ(row.warnings, "") << entry.path() << ": " << row.test_id;
    }
  }
  EXPECT_GT(headlines, 0);
}

}  // namespace
}  // namespace clbench::testing
