#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

namespace clbench::testing {

/// Skips a test whose optional tool is missing, or fails it under CLBENCH_REQUIRE_RIGS=1. The
/// caller must return.
inline void skip_rig(const std::string& why) {
  const char* const required = std::getenv("CLBENCH_REQUIRE_RIGS");
  if (required != nullptr && std::string(required) == "1") FAIL() << why;
  GTEST_SKIP() << why;
}

}  // namespace clbench::testing
