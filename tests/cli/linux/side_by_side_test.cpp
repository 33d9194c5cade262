// What scripts/side-by-side keeps when one of its runs of clbench fails.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "fixtures/made_up_runs.hpp"

namespace clbench::testing {
namespace {

using ::testing::HasSubstr;

/// It writes a file into its last argument, and fails under --quick.
constexpr const char* kFailsWhenQuick = R"(#!/bin/bash
echo "$*" >"${*: -1}/result.json"
if [[ $* == *--quick* ]]; then echo "scan gave a wrong answer"; exit 1; fi
)";

/// The script finds its tools and one made-up peer, and no real peer or compiler. It must pick the
/// card's run and its host from among another card's files and those of `stress`.
constexpr const char* kStart = R"sh(
mkdir results kept
cp "$1"/results/reference/*.json results
chmod +x bin/*
for tool in bash cat dirname jq mkdir mktemp mv rm touch; do ln -s "$(command -v $tool)" bin; done
PATH=$PWD/bin TMPDIR=$PWD/kept CLBENCH=clbench "$1/scripts/side-by-side" H100 results
)sh";

TEST(SideBySide, ShowsAndKeepsAFailedRunAndStillSavesThePeers) {
  if (!has_program("jq")) GTEST_SKIP() << "needs jq";
  const Sandbox sandbox;
  sandbox.write("bin/clbench", kFailsWhenQuick);
  sandbox.write("bin/cuda_peers", "#!/bin/bash\necho copy 3000\n");
  const Outcome outcome = sandbox.run({"bash", "-c", kStart, "bash", source_dir()});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("scan gave a wrong answer"));
  EXPECT_THAT(outcome.out, HasSubstr("CUDA copy"));

  std::vector<std::string> kept;
  for (const auto& folder : std::filesystem::directory_iterator(sandbox.path() / "kept")) {
    EXPECT_THAT(outcome.err, HasSubstr(folder.path().filename().string()));
    kept.push_back(read_file(folder.path() / "result.json").value());
  }
  EXPECT_THAT(kept, ::testing::ElementsAre(HasSubstr("--quick")));

  const auto saved = sandbox.files("results/peers");
  ASSERT_EQ(saved.size(), 1);
  const auto peers = nlohmann::json::parse(read_file(saved.front()).value());
  EXPECT_EQ(peers.at("peers").at("cuda_copy"), 3000);
  EXPECT_EQ(peers.at("seconds").size(), 1);
  EXPECT_FALSE(peers.at("seconds").contains("--quick"));
}

}  // namespace
}  // namespace clbench::testing
