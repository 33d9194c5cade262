#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace clbench {

/// A value for each axis but size. `type` and `input` are axes like any other.
using Axes = std::map<std::string, std::string>;

/// One point on a suite's axes.
struct Case {
  Axes axes;
  std::uint64_t size = 0;
  bool headline = false;
  std::uint64_t seed = 1;
  /// How often a calibrated problem repeats its inner work. The harness sets it for each device, so
  /// it is no part of the case's identity.
  std::uint64_t effort = 1;

  /// Empty for an axis that the case lacks.
  [[nodiscard]] std::string axis(const std::string& name) const {
    const auto found = axes.find(name);
    return found == axes.end() ? std::string() : found->second;
  }
};

/// `key=value` words in the keys' order.
std::string to_words(const std::map<std::string, std::string>& values);

}  // namespace clbench
