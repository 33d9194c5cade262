#pragma once

// What `run` and `tune` both settle before they measure anything.

#include "runner/drivers.hpp"
#include "runner/protocol.hpp"
#include "runner/run.hpp"
#include "runner/selection.hpp"

namespace clbench {

/// All that it takes to start a worker on one device.
struct Post {
  const Interrupts& interrupts;
  Environment environment;
  Assignment assignment;
};

class Campaign {
 public:
  /// Reads the manifests and chooses the cases. Throws a UsageError.
  explicit Campaign(RunRequest given);

  /// Finds the chosen devices, and tries the manifests' expressions for each. Throws a NoDevice or
  /// a UsageError.
  [[nodiscard]] std::vector<FoundDevice> devices(const Interrupts& interrupts,
                                                 const Progress& progress) const;

  [[nodiscard]] Assignment assignment(const FoundDevice& device) const;
  [[nodiscard]] Post post(const FoundDevice& device, const Interrupts& interrupts) const;

  const std::vector<ManifestText> manifests;
  const RunRequest request;  ///< With the manifests' names among its options.
  const Selection selection;
};

}  // namespace clbench
