#include "runner/run.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include <algorithm>
#include <random>
#include <system_error>

#include "cpu/topology.hpp"
#include "measure/host_executor.hpp"
#include "model/text.hpp"
#include "runner/installation.hpp"
#include "runner/node.hpp"
#include "runner/result_file.hpp"
#include "runner/search.hpp"
#include "runner/supervisor.hpp"
#include "runner/together.hpp"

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
  Turns(const Campaign& campaign, const std::vector<Tuned>& tuning, const Interrupts& interrupts,
        const Progress& progress)
      : campaign_(campaign),
        request_(campaign.request),
        tuning_(tuning),
        interrupts_(interrupts),
        progress_(progress) {}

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
      if (request_.options.together) {
        run_together(campaign_, posts_, cards_, progress_, [&] { save_all(); });
      }
      for (Result& result : outcome_.results) result.run.complete = true;
      save_all();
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

    const auto step = [&](const DeviceInfo& where, const Row& row, double done) {
      progress_.step(where, row, (static_cast<double>(turn) + done) / static_cast<double>(turns_));
    };
    Post post{interrupts_, std::move(environment), campaign_.assignment(device)};
    post.assignment.host = host;
    if (!device.info.is_host()) {
      post.assignment.pins =
          choose_pins(post, campaign_.selection, tuning_, {step, progress_.note});
      const auto is_same = [&](const Result* other) {
        return other->device.id == device.info.alias_of;
      };
      if (std::ranges::any_of(cards_, is_same)) {
        progress_.note(fmt::format("{} is the same card as {}, under another driver",
                                   device.info.id, device.info.alias_of));
      } else {
        posts_.push_back(post);
        cards_.push_back(&result);
      }
    }
    post.assignment.measure_peaks = request_.measure_peaks;
    supervise({campaign_.selection,
               interrupts_,
               std::move(post.environment),
               std::move(post.assignment),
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

  void save_all() {
    for (std::size_t turn = 0; turn < turns_; ++turn) save(turn);
  }

  const Campaign& campaign_;
  const RunRequest& request_;
  const std::vector<Tuned>& tuning_;
  const Interrupts& interrupts_;
  const Progress& progress_;
  const Stopwatch watch_;
  std::size_t turns_ = 0;
  std::vector<ResultFile> files_;
  // Of the devices that have had their turn, each card once.
  std::vector<Post> posts_;
  std::vector<Result*> cards_;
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
  const Campaign campaign(request);
  const auto tuning = request.options.tuning ? read_tuning(request.tuning) : std::vector<Tuned>();
  if (!speaks_for_node(progress)) return {};
  const Interrupts interrupts;
  const auto devices = campaign.devices(interrupts, progress);
  prepare_result_folder(request.out);
  const NodeLock lock(interrupts, [&] { progress.note(kWaitingNote); });
  return Turns(campaign, tuning, interrupts, progress).take(devices);
}

}  // namespace clbench
