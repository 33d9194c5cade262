#pragma once

// From a user's manifest to a suite like any other.

#include <string>
#include <vector>

#include "model/suite.hpp"

namespace clbench {

/// Workers get the text from the parent, so that an edit during a run cannot set them at odds.
struct ManifestText {
  std::string path;
  std::string text;
};

/// Throws a UsageError that names the file.
ManifestText read_manifest(const std::string& path);

/// Where a manifest's rows are.
struct OwnVariant {
  std::string suite;
  std::string variant;
  std::vector<Series> series;
};

/// Adds a suite, or a variant to the one that the manifest extends. The variant's `plans` hold the
/// first combination of its tune values, and `search` holds them all. This function, and those that
/// it gives the suite, throw a UsageError that names the file and the place of a mistake.
OwnVariant add_manifest(std::vector<Suite>& suites, const ManifestText& file);

}  // namespace clbench
