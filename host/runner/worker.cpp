#include "runner/worker.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <utility>

#include "cpu/blas.hpp"
#include "cpu/topology.hpp"
#include "measure/host_executor.hpp"
#include "model/errors.hpp"
#include "model/warnings.hpp"
#include "opencl/opencl.hpp"
#include "runner/catalogue.hpp"
#include "runner/channel.hpp"
#include "runner/installation.hpp"
#include "runner/load.hpp"
#include "runner/peaks.hpp"
#include "runner/protocol.hpp"

namespace clbench {
namespace {

using Kind = Report::Kind;

class Worker {
 public:
  [[noreturn]] void run() {
    try {
      assignment_ = decode_assignment(receive());
      assignment_.discover ? discover() : measure();
      finish({.kind = Kind::done});
    } catch (const std::exception& error) {
      finish({.kind = Kind::lost, .notes = {error.what()}});
    }
  }

 private:
  /// Skips the driver's teardown, where some crash or hang.
  [[noreturn]] void finish(const Report& last) {
    std::fflush(nullptr);
    send(last);
    _exit(0);
  }

  void send(const Report& report) {
    channel_.send(encode(report));
    since_report_ = {};
  }

  std::string receive() {
    while (true) {
      if (auto line = channel_.next_line()) return *std::move(line);
      if (!channel_.read_more()) _exit(1);
    }
  }

  bool answered(bool wait) {
    pollfd channel{channel_.fd(), POLLIN, 0};
    if (!wait && poll(&channel, 1, 0) <= 0) return false;
    receive();
    return true;
  }

  [[nodiscard]] bool others_failed(const Row& row) const {
    return std::ranges::any_of(assignment_.pins, [&](const Pin& pin) {
      return pin.others_failed && pin.variant == row.variant && pin.series == series_of(row) &&
             std::cmp_equal(pin.size, row.size);
    });
  }

  void discover() {
    auto found = opencl::discover();
    send({.kind = Kind::devices,
          .devices = std::move(found.devices),
          .notes = std::move(found.notes)});
  }

  Observer observer() {
    const auto begin = [this](const Row& row) { send({Kind::begin, task_, row}); };
    const auto alive = [this] {
      if (since_report_.elapsed_s() > assignment_.options.timeout_s / 100) send({});
    };
    const auto row = [this](Measured measured) {
      if (measured.row.ok()) {
        if (!build_is_optimised()) add_warning(measured.row, warning::kUnoptimisedBuild);
        if (others_failed(measured.row)) add_warning(measured.row, warning::kFailedCandidates);
        if (slow_blas_ && measured.row.variant == rung::kLibrary) {
          add_warning(measured.row, warning::kSlowBlas);
        }
      }
      send({Kind::row, task_, measured.row, measured.samples});
      receive();
    };
    return {begin, alive, row};
  }

  void open() {
    if (assignment_.device.is_host()) {
      const BlasInfo blas = blas_info();
      assignment_.host.blas_kernel = blas.kernel;
      assignment_.host.blas_threading = blas.threading;
      slow_blas_ = blas.below_cpu;
      executor_ = make_host_executor();
    } else {
      const auto& folders = assignment_.kernel_folders;
      executor_ = opencl::open_device(assignment_.device_index, assignment_.device,
                                      {folders.begin(), folders.end()});
    }
  }

  void measure() {
    open();
    Bench bench{*executor_, assignment_.device, policy_for(assignment_.options), observer(),
                [] { return free_memory_bytes(); }};
    // The host's report names its BLAS, with or without peaks.
    if (assignment_.measure_peaks || bench.device.is_host()) {
      std::vector<std::string> notes;
      if (assignment_.measure_peaks) notes = measure_peaks(bench, assignment_.host);
      send({.kind = Kind::peaks,
            .host = assignment_.host,
            .devices = {bench.device},
            .notes = std::move(notes)});
    }
    const Selection selection =
        select_cases(assignment_.manifests, assignment_.options, assignment_.seed);
    for (task_ = assignment_.first_task; task_ < selection.tasks().size(); ++task_) {
      const auto& task = selection.tasks()[task_];
      if (!assignment_.screening.candidates.empty()) {
        return screen(bench, selection.suite(task), task.c, assignment_.screening);
      }
      const Suite suite = with_pins(selection.suite(task), assignment_.pins);
      if (assignment_.load_window_s > 0) {
        return carry_load(bench, suite, task.c, assignment_.load_window_s,
                          {[this](const Measured& one) {
                             send({Kind::row, task_, one.row, one.samples});
                           },
                           [this](bool wait) { return answered(wait); }});
      }
      std::vector<std::string> variants;
      for (const Row& row : selection.rows(task, bench.device)) {
        if (!assignment_.settled.contains(row.test_id)) variants.push_back(row.variant);
      }
      if (!assignment_.options.sizes.empty() && assignment_.manifests.empty())
        scout(bench, suite, task.c, variants);
      measure_case(bench, suite, task.c, variants);
    }
  }

  Channel channel_{kWorkerChannelFd};
  Stopwatch since_report_;
  Assignment assignment_;
  std::unique_ptr<Executor> executor_;
  std::size_t task_ = 0;
  bool slow_blas_ = false;
};

}  // namespace

void run_worker() {
  // A compiler that a driver starts must not keep the channel open after the worker's death.
  fcntl(kWorkerChannelFd, F_SETFD, FD_CLOEXEC);
  // If memory runs out after all, the kernel should take this process and spare the parent.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
  Worker().run();
}

}  // namespace clbench
