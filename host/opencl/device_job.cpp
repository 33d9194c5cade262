#include "opencl/device_job.hpp"

#include <set>
#include <utility>

#include "opencl/kernel_binding.hpp"

namespace clbench::opencl {
namespace {

/// Enqueues something, and gives it the event if there is one.
using Command = std::function<void(cl::Event*)>;

cl::NDRange to_range(const std::vector<std::uint64_t>& sizes) {
  switch (sizes.size()) {
    case 0:
      return cl::NullRange;
    case 1:
      return {sizes[0]};
    case 2:
      return {sizes[0], sizes[1]};
    default:
      return {sizes[0], sizes[1], sizes[2]};
  }
}

/// clFinish succeeds even where a command failed.
bool has_completed(const cl::Event& event) {
  if (event() == nullptr) return true;
  const cl_int status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
  if (status < 0) throw DeviceLost(describe("a queued command", status));
  return status == CL_COMPLETE;
}

class DeviceJob final : public Job {
 public:
  DeviceJob(DeviceStage& stage, Plan plan)
      : stage_(stage), session_(stage.session), plan_(std::move(plan)) {
    params = plan_.params;
    session_.allocating([&] {
      for (const auto& [name, bytes] : plan_.scratch)
        scratch_.try_emplace(name, session_, name, bytes, stage_.buffers.size() + scratch_.size());
    });
    if (!plan_.source.empty()) {
      const Program& program = session_.program(plan_);
      kernel_hash = program.hash;
      bind(program);
    }
    for (const Step& step : plan_.steps) {
      steps_.push_back(std::visit([&](const auto& one) { return command(one); }, step));
    }
  }

  Times run(Clock clock, std::uint64_t repeats) override {
    // A checked run has events on every clock, as only they show a wait that returns early.
    const bool with_events = std::exchange(poisoned_, false) || clock == Clock::kernel;
    return checked([&] {
      const std::vector<Command> commands = has_copies(clock) ? with_copies(clock) : steps_;
      Times total{0, 0.0, 0.0};
      for (std::uint64_t i = 0; i < repeats; ++i) run_once(commands, with_events, total);
      return total;
    });
  }

  Times run_queued(std::uint64_t repeats) override {
    std::vector<Command> commands;
    for (std::uint64_t i = 0; i < repeats; ++i) {
      commands.insert(commands.end(), steps_.begin(), steps_.end());
    }
    // Some drivers hold a queue back until it is flushed, which their timer would not count.
    commands.front() = [this](cl::Event* event) {
      steps_.front()(event);
      session_.queue.flush();
    };
    Times total{0, 0.0, 0.0};
    checked([&] { run_once(commands, true, total); });
    return total;
  }

  void poison(Clock clock, std::byte fill) override {
    poisoned_ = true;
    // The host's copies too, or a download that does nothing would leave an earlier right answer.
    stage_.host.poison_outputs(fill);
    session_.allocating([&] {
      for (auto& [name, buffer] : scratch_) buffer.enqueue_fill(fill);
      for (const BufferSpec& spec : stage_.host.specs()) {
        if (spec.role == Role::output) {
          if (spec.place == Place::device) find(spec.name).poison(fill);
          if (is_pinned(spec, clock)) parallel_fill(stage_.on_host(spec, Place::pinned), fill);
        } else if (spec.role == Role::input && has_copies(clock)) {
          if (as_buffer_.contains(spec.name)) find(spec.name).poison(fill);
          if (as_image_.contains(spec.name)) stage_.enqueue_image_poison(spec);
        }
      }
      session_.queue.finish();
    });
    checked([&] {
      for (const Launch& launch : plan_.warm_up) command(launch)(nullptr);
      session_.queue.finish();
    });
  }

  void collect(Clock clock) override {
    checked([&] {
      for (auto* group : {&stage_.buffers, &scratch_}) {
        for (auto& [name, buffer] : *group) buffer.check_guards();
      }
      for (const BufferSpec& spec : stage_.host.specs()) {
        const auto ordinary = stage_.on_host(spec, Place::ordinary);
        if (spec.role != Role::output) {
          if (!plan_.own_folder.empty()) find(spec.name).check_unchanged(ordinary);
          continue;
        }
        if (is_pinned(spec, clock)) {
          parallel_copy(stage_.on_host(spec, Place::pinned), ordinary);
        } else if (spec.place == Place::device && !has_copies(clock)) {
          find(spec.name).download(ordinary);
        }
      }
    });
  }

 private:
  static bool has_copies(Clock clock) {
    return clock == Clock::end_to_end || clock == Clock::end_to_end_pinned;
  }

  static bool is_pinned(const BufferSpec& spec, Clock clock) {
    return spec.place == Place::pinned || clock == Clock::end_to_end_pinned;
  }

  DeviceBuffer& find(const std::string& name) {
    const auto own = scratch_.find(name);
    return own != scratch_.end() ? own->second : stage_.buffers.at(stage_.spec(name).name);
  }

  void bind(const Program& program) {
    const FindMemory find_memory = [&](const Argument& argument) {
      if (const auto* image = std::get_if<Image>(&argument)) {
        as_image_.insert(image->buffer);
        return stage_.image(stage_.spec(image->buffer))();
      }
      const auto& name = std::get<std::string>(argument);
      as_buffer_.insert(name);
      return find(name).argument()();
    };
    const auto bind_launch = [&](const Launch& launch) {
      kernels_[&launch] = bind_kernel(session_, program.program, plan_, launch, find_memory);
    };
    for (const Launch& launch : plan_.warm_up) bind_launch(launch);
    for (const Step& step : plan_.steps) {
      if (const auto* launch = std::get_if<Launch>(&step)) bind_launch(*launch);
    }
  }

  Command command(const Launch& launch) {
    return [this, kernel = &kernels_.at(&launch), global = to_range(launch.global),
            local = to_range(launch.local)](cl::Event* event) {
      session_.queue.enqueueNDRangeKernel(*kernel, cl::NullRange, global, local, nullptr, event);
    };
  }

  Command command(const Clear& clear) {
    return [buffer = &find(clear.buffer)](cl::Event* event) { buffer->enqueue_fill({}, event); };
  }

  Command command(const Rebuild& /*step*/) {
    return [this](cl::Event* /*event*/) { bind(session_.fresh_program(plan_)); };
  }

  Command command(const Copy& copy) {
    const bool upload = stage_.buffers.contains(copy.to) || scratch_.contains(copy.to);
    const BufferSpec& host_side = stage_.spec(upload ? copy.from : copy.to);
    std::byte* const host = stage_.on_host(host_side, host_side.place).data();
    DeviceBuffer* const buffer = &find(upload ? copy.to : copy.from);
    if (copy.mapped) {
      return [=](cl::Event* /*event*/) {
        upload ? buffer->write_mapped(host) : buffer->read_mapped(host);
      };
    }
    const bool concurrent = copy.concurrent;
    cl::CommandQueue* const queue = concurrent ? &session_.second_queue() : &session_.queue;
    return [=, this](cl::Event* event) {
      if (concurrent) event = &concurrent_.emplace_back();
      upload ? buffer->enqueue_write(*queue, host, event)
             : buffer->enqueue_read(*queue, host, event);
      if (concurrent) queue->flush();
    };
  }

  /// The steps between the upload of each input, in the forms that they read, and the download of
  /// each output.
  std::vector<Command> with_copies(Clock clock) {
    const Place place = clock == Clock::end_to_end_pinned ? Place::pinned : Place::ordinary;
    std::vector<Command> commands;
    std::vector<Command> downloads;
    for (const BufferSpec& spec : stage_.host.specs()) {
      if (spec.role == Role::resident) continue;
      std::byte* const host = stage_.on_host(spec, place).data();
      DeviceBuffer* const buffer = &find(spec.name);
      if (spec.role == Role::output) {
        downloads.emplace_back(
            [=, this](cl::Event* event) { buffer->enqueue_read(session_.queue, host, event); });
        continue;
      }
      if (place == Place::pinned && pinned_inputs_.insert(spec.name).second) {
        parallel_copy(stage_.on_host(spec, Place::ordinary), {host, spec.bytes});
      }
      if (as_image_.contains(spec.name)) {
        commands.emplace_back(
            [this, &spec, host](cl::Event*) { stage_.enqueue_image_write(spec, host); });
      }
      if (as_buffer_.contains(spec.name)) {
        commands.emplace_back(
            [=, this](cl::Event*) { buffer->enqueue_write(session_.queue, host); });
      }
    }
    commands.insert(commands.end(), steps_.begin(), steps_.end());
    commands.insert(commands.end(), downloads.begin(), downloads.end());
    return commands;
  }

  void run_once(const std::vector<Command>& commands, bool with_events, Times& total) {
    // Events cost time on some drivers, so only the first and last commands get one.
    cl::Event first;
    cl::Event last;
    const Stopwatch watch;
    for (std::size_t i = 0; i < commands.size(); ++i) {
      cl::Event* const event = i == 0 ? &first : i + 1 == commands.size() ? &last : nullptr;
      commands[i](with_events ? event : nullptr);
    }
    const double enqueue_s = watch.elapsed_s();
    session_.queue.finish();
    // By their events, as rusticl's clFinish does not wait for what was flushed before it.
    for (const cl::Event& event : concurrent_) event.wait();
    total.wall_s += watch.elapsed_s();
    *total.enqueue_s += enqueue_s;

    concurrent_.clear();
    if (commands.size() == 1) last = first;
    if (!has_completed(last)) throw DeviceLost("clFinish returned before the work was done");
    // The queue is in order, but rusticl may mark earlier commands as done only later.
    if (!has_completed(first)) first.wait();
    const auto kernel_s = seconds_between(first, last);
    total.kernel_s =
        kernel_s && total.kernel_s ? std::optional(*total.kernel_s + *kernel_s) : std::nullopt;
  }

  DeviceStage& stage_;
  Session& session_;
  const Plan plan_;
  std::map<std::string, DeviceBuffer> scratch_;
  std::map<const Launch*, cl::Kernel> kernels_;
  std::set<std::string> as_buffer_;
  std::set<std::string> as_image_;
  std::set<std::string> pinned_inputs_;  ///< Those that have been copied to pinned memory.
  bool poisoned_ = false;                ///< The next run is a checked one.
  std::vector<Command> steps_;
  std::vector<cl::Event> concurrent_;  ///< The copies of this run on the second queue.
};

}  // namespace

std::unique_ptr<Job> make_device_job(DeviceStage& stage, const Plan& plan) {
  return std::make_unique<DeviceJob>(stage, plan);
}

}  // namespace clbench::opencl
