#include "runner/run.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include <random>
#include <system_error>

#include "cpu/topology.hpp"
#include "measure/host_executor.hpp"
#include "model/text.hpp"
#include "runner/device_choice.hpp"
#include "runner/installation.hpp"
#include "runner/node.hpp"
#include "runner/result_file.hpp"
#include "runner/supervisor.hpp"
#include "suites/list.hpp"

namespace clbench {
namespace {

RunInfo begin_run(const RunRequest& request) {
  std::random_device entropy;
  return {.id = fmt::format("{:08x}{:08x}", entropy(), entropy()),
          .started = fmt::format("{:%Y-%m-%dT%H:%M:%S}Z", fmt::gmtime(std::time(nullptr))),
          .label = plain_line(request.label),
          .seed = request.seed,
          .options = request.options};
}

/// The turns of the host and of each device, and their files.
class Turns {
 public:
  Turns(const RunRequest& request, const Selection& selection, const Interrupts& interrupts,
        const Progress& progress)
      : request_(request), selection_(selection), interrupts_(interrupts), progress_(progress) {}

  RunOutcome take(const std::vector<FoundDevice>& devices) {
    turns_ = devices.size() + 1;
    outcome_.results.reserve(turns_);  // Each turn refers to the host's result.
    const int threads = request_.options.threads > 0 ? request_.options.threads : usable_cores();
    try {
      const HostInfo host = describe_host(threads);
      take_turn({host_device(host)}, begin_run(request_), host, host_worker_environment(threads));
      const Result& baseline = outcome_.results.front();
      for (const FoundDevice& device : devices) {
        take_turn(device, baseline.run, baseline.host, device_worker_environment(device.library));
      }
      for (Result& result : outcome_.results) result.run.complete = true;
      for (std::size_t turn = 0; turn < turns_; ++turn) save(turn);
    } catch (const Interrupted&) {
      outcome_.interrupted = true;
    } catch (const std::system_error& error) {
      outcome_.save_error = error.what();
    }
    for (const ResultFile& file : files_) {
      std::error_code ignored;
      if (std::filesystem::exists(file.path(), ignored)) outcome_.files.push_back(file.path());
    }
    return std::move(outcome_);
  }

 private:
  void take_turn(const FoundDevice& device, const RunInfo& run, const HostInfo& host,
                 Environment environment) {
    const std::size_t turn = files_.size();
    files_.emplace_back(request_.out);
    Result& result = outcome_.results.emplace_back(Result{build_info(), run, host, device.info});
    if (request_.anonymous) anonymise(result);
    save(turn);

    Assignment assignment{.options = request_.options,
                          .seed = request_.seed,
                          .host = host,
                          .device = device.info,
                          .device_index = device.index,
                          .measure_peaks = request_.measure_peaks};
    if (!request_.kernels.empty()) assignment.kernel_folders.push_back(request_.kernels);
    assignment.kernel_folders.push_back(built_in_kernels());
    const auto step = [&](const DeviceInfo& where, const Row& row, double done) {
      progress_.step(where, row, (static_cast<double>(turn) + done) / static_cast<double>(turns_));
    };
    supervise({selection_,
               interrupts_,
               std::move(environment),
               std::move(assignment),
               outcome_.results.front(),
               {step, progress_.note},
               [&] { save(turn); }},
              result);
  }

  void save(std::size_t turn) {
    Result& result = outcome_.results[turn];
    result.run.duration_s = watch_.elapsed_s();
    files_[turn].save(result);
  }

  const RunRequest& request_;
  const Selection& selection_;
  const Interrupts& interrupts_;
  const Progress& progress_;
  const Stopwatch watch_;
  std::size_t turns_ = 0;
  std::vector<ResultFile> files_;
  RunOutcome outcome_;
};

/// False if another process of the same launch does this node's work.
bool speaks_for_node(const Progress& progress) {
  const auto rank = local_rank(current_environment());
  if (rank == 0 && allowed_cpus() < sysconf(_SC_NPROCESSORS_ONLN)) {
    progress.note(fmt::format(
        "the launcher gave this process {} of {} CPUs, which limits the CPU baseline; for all, use "
        "mpirun --bind-to none, or srun --exclusive --cpu-bind=none",
        allowed_cpus(), sysconf(_SC_NPROCESSORS_ONLN)));
  }
  return rank.value_or(0) == 0;
}

}  // namespace

RunOutcome run(const RunRequest& request, const Progress& progress) {
  const Selection selection(built_in_suites(), request.options, request.seed);
  if (!speaks_for_node(progress)) return {};
  const Interrupts interrupts;
  std::vector<FoundDevice> devices;
  if (!wants_host_only(request.options.devices)) {
    const Inventory inventory = find_devices(request.options.timeout_s, interrupts);
    for (const auto& note : inventory.notes) progress.note(note);
    devices = choose_devices(inventory.devices, request.options.devices);
  }
  prepare_result_folder(request.out);
  const NodeLock lock(interrupts, [&] {
    progress.note("another clbench is measuring on this machine; waiting for it to finish");
  });
  return Turns(request, selection, interrupts, progress).take(devices);
}

}  // namespace clbench
