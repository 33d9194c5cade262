#pragma once

// What measuring needs from a place where work runs: an OpenCL device, or the host's cores.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>

#include "measure/candidate.hpp"
#include "measure/host_buffers.hpp"

namespace clbench {

/// Seconds, summed over the runs of one sample.
struct Times {
  double wall_s = 0;
  std::optional<double> kernel_s;
  std::optional<double> enqueue_s;
};

/// What has become of the results around the marks that were put into them.
enum class Marks {
  erased,    ///< They are just what they were before.
  changed,   ///< The marks are gone, but the results differ.
  remaining  ///< A mark is still there.
};

/// A candidate that is built, bound to its buffers and ready to run.
class Job {
 public:
  virtual ~Job() = default;

  /// Does the work `repeats` times and waits for each. Restoring the in-out buffers before each is
  /// not timed. On `kernel` the device's timer is read too, which `resident` spares. On an
  /// end-to-end clock each run also uploads and downloads.
  virtual Times run(Clock clock, std::uint64_t repeats) = 0;

  /// Queues the work `repeats` times, waits once, and reads the device's timer over all of it.
  virtual Times run_queued(std::uint64_t repeats) { return run(Clock::kernel, repeats); }

  /// One run, with `last_step` called once all else is ready for it, off the clock.
  virtual Times run_after(const std::function<void()>& last_step, Clock clock) {
    last_step();
    return run(clock, 1);
  }

  /// Spoils one word of each result that a run on `clock` has left, at a new place each time. All
  /// else stays as it is, so the next run starts as a timed one does, and must mend that word.
  virtual void mark_results(Clock /*clock*/) {}

  /// Spoils the same words again. Unlike marking, this reads nothing from the device.
  virtual void renew_marks(Clock /*clock*/) {}

  /// Looks at the results near the latest marks. It costs the same at any size.
  virtual Marks find_marks(Clock /*clock*/) { return Marks::erased; }

  /// Readies a checked run on `clock`: sets all that it must write to `fill`. That is the scratch,
  /// every copy of the outputs and, on an end-to-end clock, the device's copy of the inputs.
  virtual void poison(Clock clock, std::byte fill) = 0;

  /// The host's part of `poison`. The next run finds the host as a checked run does, and a device's
  /// own memory as the last run left it.
  virtual void poison_host(Clock /*clock*/, std::byte /*fill*/) {}

  /// Brings the outputs of a run on `clock` to the host's buffers, and checks the guard zones.
  virtual void collect(Clock clock) = 0;

  Params params;
  std::vector<std::string> options;
  std::string kernel_hash;
  bool edited_kernel = false;  ///< A built-in plan got another source than the one that ships.
  bool check_from_any_start = false;
};

/// A problem's buffers, allocated where the work runs.
class Workspace {
 public:
  virtual ~Workspace() = default;

  /// Takes the inputs from the host's buffers.
  virtual void load() = 0;

  /// The job must not outlive the workspace.
  virtual std::unique_ptr<Job> prepare(const Candidate& candidate) = 0;
};

/// Its functions, and those of its workspaces and jobs, throw a RowError to fail the row at hand.
class Executor {
 public:
  virtual ~Executor() = default;

  /// The workspace must not outlive `buffers`. Memory that is refused, here or at its first use,
  /// gives a RowError of `skipped`, and a smaller workspace may follow once this one is gone.
  virtual std::unique_ptr<Workspace> allocate(HostBuffers& buffers) = 0;

  /// What is free of a device's own memory at this moment, where its driver tells.
  virtual std::optional<std::uint64_t> free_memory_bytes() { return std::nullopt; }
};

/// A built kernel allows less than its plan asks for. A plan within `limits` may fit.
struct DoesNotFit : std::runtime_error {
  DoesNotFit(const std::string& reason, const DeviceLimits& lower)
      : std::runtime_error(reason), limits(lower) {}
  DeviceLimits limits;
};

/// A driver's error after which the process cannot trust the device; a new worker must go on.
struct DeviceLost : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace clbench
