#include "opencl/device_job.hpp"

#include <cmath>
#include <set>
#include <utility>

#include "opencl/bound_plan.hpp"
#include "opencl/result_marks.hpp"
#include "platform/stopwatch.hpp"

namespace clbench::opencl {
namespace {

/// clFinish succeeds even where a command failed.
bool has_completed(const cl::Event& event) {
  if (event() == nullptr) return true;
  const cl_int status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
  if (status < 0) throw cl::Error(status, "a queued command");
  return status == CL_COMPLETE;
}

bool is_pinned(const BufferSpec& spec, Clock clock) {
  return spec.place == Place::pinned || clock == Clock::end_to_end_pinned;
}

class DeviceJob final : public Job {
 public:
  DeviceJob(DeviceWorkspace& workspace, const Plan& plan)
      : workspace_(workspace), session_(workspace.session), bound_(workspace, plan) {
    params = plan.params;
    options = plan.options;
    check_from_any_start = plan.extra_checks.any_start;
    kernel_hash = bound_.kernel_hash;
    edited_kernel = bound_.edited_kernel;
  }

  Times run(Clock clock, std::uint64_t repeats) override { return run_each(clock, repeats, {}); }

  Times run_after(const std::function<void()>& last_step, Clock clock) override {
    return run_each(clock, 1, last_step);
  }

  void mark_results(Clock clock) override {
    session_.running([&] {
      bound_.images_to_buffers();
      marks_.put(results(clock));
      bound_.buffers_to_images();
      session_.queue.finish();
    });
  }

  void renew_marks(Clock clock) override {
    session_.running([&] {
      bound_.images_to_buffers();
      marks_.renew(results(clock));
      bound_.buffers_to_images();
      session_.queue.finish();
    });
  }

  Marks find_marks(Clock clock) override {
    return session_.running([&] {
      bound_.images_to_buffers();
      return marks_.find(results(clock));
    });
  }

  /// This gives no figure, so restoring the in-out buffers may lie between the runs.
  Times run_queued(std::uint64_t repeats) override {
    const Command restore = [this](Events /*none*/) {
      bound_.undo_swaps();
      enqueue_restore();
    };
    const Command flush = [this](Events /*none*/) { session_.queue.flush(); };
    std::vector<Command> commands = bound_.steps;
    for (std::uint64_t i = 1; i < repeats; ++i) {
      // A watchdog may time all that lies between two flushes, and only one run has been bounded.
      if (session_.info.limits.watchdog) commands.push_back(flush);
      commands.push_back(restore);
      commands.insert(commands.end(), bound_.steps.begin(), bound_.steps.end());
    }
    // Some drivers hold a queue back until it is flushed, which their timer would not count.
    commands.front() = [this](Events events) {
      bound_.steps.front()(events);
      session_.queue.flush();
    };
    Times total{0, 0.0, 0.0};
    session_.running([&] {
      restore({});
      session_.queue.finish();
      run_once(commands, true, total);
    });
    return total;
  }

  void poison_host(Clock clock, std::byte fill) override {
    poisoned_ = true;
    workspace_.host.poison_outputs(fill);
    session_.allocating([&] {
      for (const BufferSpec& spec : workspace_.host.specs()) {
        if (is_result(spec.role) && is_pinned(spec, clock)) {
          parallel_fill(workspace_.on_host(spec, Place::pinned), fill);
        }
      }
    });
  }

  void poison(Clock clock, std::byte fill) override {
    bound_.undo_swaps();
    // The host's copies too, or a download that does nothing would leave an earlier right answer.
    poison_host(clock, fill);
    session_.allocating([&] {
      for (auto& [name, buffer] : bound_.scratch) buffer.enqueue_fill_in_packets(fill);
      for (const BufferSpec& spec : workspace_.host.specs()) {
        if (is_result(spec.role)) {
          if (spec.place == Place::device) bound_.buffer(spec.name)->poison(fill);
        } else if (spec.role == Role::input && has_copies(clock)) {
          if (bound_.as_buffer.contains(spec.name)) bound_.buffer(spec.name)->poison(fill);
          if (bound_.as_image.contains(spec.name)) workspace_.image(spec).enqueue_fill(NAN);
        }
      }
      bound_.buffers_to_images();
      session_.queue.finish();
    });
    session_.running([&] {
      enqueue_all(bound_.warm_up, {});
      session_.queue.finish();
    });
  }

  void collect(Clock clock) override {
    session_.running([&] {
      bound_.images_to_buffers();
      for (auto* group : {&workspace_.buffers, &bound_.scratch}) {
        for (auto& [name, buffer] : *group) buffer.check_guards();
      }
      for (const BufferSpec& spec : workspace_.host.specs()) {
        const auto ordinary = workspace_.on_host(spec, Place::ordinary);
        if (!is_result(spec.role)) {
          if (bound_.plan.extra_checks.inputs_unchanged) {
            bound_.buffer(spec.name)->check_unchanged(ordinary);
          }
        } else if (is_pinned(spec, clock)) {
          parallel_copy(workspace_.on_host(spec, Place::pinned), ordinary);
        } else if (spec.place == Place::device && !has_copies(clock)) {
          bound_.buffer(spec.name)->download(ordinary);
        }
      }
    });
  }

 private:
  /// False if there are no in-out buffers.
  bool enqueue_restore() {
    if (!workspace_.enqueue_restore()) return false;
    for (const BufferSpec& spec : workspace_.host.specs()) {
      if (spec.role != Role::inout) continue;
      const DeviceBuffer* const buffer = bound_.buffer(spec.name);
      if (DeviceImage* const image = bound_.image_of(buffer)) image->enqueue_copy(*buffer);
    }
    return true;
  }

  Times run_each(Clock clock, std::uint64_t repeats, const std::function<void()>& last_step) {
    // A checked run has events on every clock, as only they show a wait that returns early.
    const bool with_events = std::exchange(poisoned_, false) || clock == Clock::kernel;
    return session_.running([&] {
      const std::vector<Command> commands = has_copies(clock) ? with_copies(clock) : bound_.steps;
      Times total{0, 0.0, 0.0};
      for (std::uint64_t i = 0; i < repeats; ++i) {
        bound_.undo_swaps();
        // With copies, the upload restores the in-out buffers, on the clock.
        if (!has_copies(clock) && enqueue_restore()) session_.queue.finish();
        if (last_step) last_step();
        run_once(commands, with_events, total);
      }
      return total;
    });
  }

  std::vector<ResultCopies> results(Clock clock) {
    std::vector<ResultCopies> all;
    for (const BufferSpec& spec : workspace_.host.specs()) {
      if (!is_result(spec.role) || spec.bytes == 0) continue;
      ResultCopies& copies = all.emplace_back();
      if (spec.place == Place::device) copies.device = bound_.buffer(spec.name);
      if (spec.place != Place::device || has_copies(clock)) {
        copies.host =
            workspace_.on_host(spec, is_pinned(spec, clock) ? Place::pinned : Place::ordinary);
      }
    }
    return all;
  }

  /// The steps between the upload of each input, in the forms that they read, and the download of
  /// each result.
  std::vector<Command> with_copies(Clock clock) {
    const Place place = clock == Clock::end_to_end_pinned ? Place::pinned : Place::ordinary;
    std::vector<Command> commands;
    for (const BufferSpec& spec : workspace_.host.specs()) {
      if (spec.role == Role::input || spec.role == Role::inout) add_uploads(commands, spec, place);
    }
    commands.insert(commands.end(), bound_.steps.begin(), bound_.steps.end());
    for (const BufferSpec& spec : workspace_.host.specs()) {
      if (!is_result(spec.role)) continue;
      commands.push_back(
          single_command([this, &buffer = bound_.buffer(spec.name),
                          host = workspace_.on_host(spec, place).data()](cl::Event* event) {
            DeviceImage* const image = bound_.image_of(buffer);
            image != nullptr ? image->enqueue_read(host, event)
                             : buffer->enqueue_read_in_packets(host, event);
          }));
    }
    return commands;
  }

  void add_uploads(std::vector<Command>& commands, const BufferSpec& spec, Place place) {
    const auto ordinary = workspace_.host.view().initial<std::byte>(spec.name);
    const std::byte* host = ordinary.data();
    if (place == Place::pinned) {
      const auto pinned = workspace_.pinned_source(spec);
      if (pinned_inputs_.insert(spec.name).second) parallel_copy(ordinary, pinned);
      host = pinned.data();
    }
    if (bound_.as_image.contains(spec.name)) {
      commands.emplace_back([this, &spec, host](Events /*none*/) {
        workspace_.image(spec).enqueue_write(host);
        session_.end_packet(spec.bytes);
      });
    }
    if (bound_.as_buffer.contains(spec.name) || spec.role == Role::inout) {
      commands.emplace_back([this, &buffer = bound_.buffer(spec.name), host](Events /*none*/) {
        DeviceImage* const image = bound_.image_of(buffer);
        image != nullptr ? image->enqueue_write(host) : buffer->enqueue_write_in_packets(host);
        session_.end_packet(buffer->bytes());
      });
    }
  }

  void run_once(const std::vector<Command>& commands, bool with_events, Times& total) {
    cl::Event first;
    cl::Event last;
    const Stopwatch watch;
    enqueue_all(commands, with_events ? Events{&first, &last} : Events{});
    const double enqueue_s = watch.elapsed_s();
    session_.queue.finish();
    bound_.wait_for_transfers();
    total.wall_s += watch.elapsed_s();
    *total.enqueue_s += enqueue_s;

    if (!has_completed(last)) give_up("clFinish returned before the work was done");
    // The queue is in order, but rusticl may mark earlier commands as done only later.
    if (!has_completed(first)) first.wait();
    const auto kernel_s = seconds_between(first, last);
    total.kernel_s =
        kernel_s && total.kernel_s ? std::optional(*total.kernel_s + *kernel_s) : std::nullopt;
  }

  DeviceWorkspace& workspace_;
  Session& session_;
  BoundPlan bound_;
  ResultMarks marks_;
  std::set<std::string> pinned_inputs_;  ///< Those that have been copied to pinned memory.
  bool poisoned_ = false;                ///< The next run is a checked one.
};

}  // namespace

std::unique_ptr<Job> make_device_job(DeviceWorkspace& workspace, const Plan& plan) {
  return std::make_unique<DeviceJob>(workspace, plan);
}

}  // namespace clbench::opencl
