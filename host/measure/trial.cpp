#include "measure/trial.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/errors.hpp"

namespace clbench {

Trial::Trial(Bench& bench, const Suite& suite, const Problem& problem)
    : bench_(bench),
      suite_(suite),
      buffers_(problem.buffers),
      stage_(bench.executor.stage(buffers_)) {}

void Trial::use(const Dataset& dataset) {
  fill(dataset);
  expect(dataset);
}

void Trial::fill(const Dataset& dataset) {
  if (dataset.fill) dataset.fill(buffers_.view());
  loaded_ = false;
  bench_.observer.alive();
}

void Trial::expect(const Dataset& dataset) {
  if (suite_.reference_plan) {
    // It can fail, so it waits until there is a row to charge that to.
    pending_reference_ = dataset.reference;
  } else {
    check_ = dataset.reference(buffers_.view());
  }
  tolerance_ = dataset.tolerance;
  bench_.observer.alive();
}

void Trial::run_reference(const Case& c) {
  try {
    const auto job = stage_->prepare({.plan = suite_.reference_plan(c, bench_.device)});
    job->poison(Clock::kernel, kPoison);
    runner(*job, Clock::kernel)(1);
    job->collect(Clock::kernel);
    check_ = pending_reference_(buffers_.view());
    verify_from_any_start(*job);
    pending_reference_ = nullptr;
  } catch (const DoesNotFit& misfit) {
    throw RowError(Status::unsupported, std::string("the reference: ") + misfit.what());
  } catch (const RowError& error) {
    throw RowError(is_failure(error.status) ? Status::error : error.status,
                   std::string("the reference: ") + error.what());
  }
}

std::unique_ptr<Job> Trial::prepare(const Case& c, const Contender& contender, std::size_t index) {
  if (!loaded_) stage_->load();
  loaded_ = true;
  Candidate candidate = contender.candidates.at(index);
  DeviceInfo device = bench_.device;
  while (true) {
    if (!candidate.plan.unsupported.empty()) {
      throw RowError(Status::unsupported, candidate.plan.unsupported);
    }
    if (pending_reference_) run_reference(c);
    bench_.observer.alive();
    try {
      return stage_->prepare(candidate);
    } catch (const DoesNotFit& misfit) {
      const DeviceLimits before = device.limits;
      DeviceLimits& limits = device.limits;
      limits.max_work_group_size =
          std::min(limits.max_work_group_size, misfit.limits.max_work_group_size);
      limits.local_memory_bytes =
          std::min(limits.local_memory_bytes, misfit.limits.local_memory_bytes);
      const auto smaller = contenders(suite_, c, device);
      const auto same = std::ranges::find(smaller, contender.variant, &Contender::variant);
      if (limits == before || same == smaller.end()) {
        throw RowError(Status::unsupported, misfit.what());
      }
      candidate = same->candidates[std::min(index, same->candidates.size() - 1)];
    }
  }
}

double Trial::verify(Job& job, Clock clock, Row& row, std::byte fill) {
  job.poison(clock, fill);
  const double seconds = runner(job, clock)(1).wall_s;
  job.collect(clock);
  const Finding finding = check_(buffers_.view(), tolerance_);
  row.max_error = std::max(finding.max_error, row.max_error.value_or(0));
  if (!finding.fault.empty()) throw RowError(Status::wrong, finding.fault);
  if (!(finding.max_error <= tolerance_)) {
    throw RowError(Status::wrong, fmt::format("the error is {:g}, over the tolerance of {:g}",
                                              finding.max_error, tolerance_));
  }
  bench_.observer.alive();
  return seconds;
}

void Trial::verify_from_any_start(Job& job) {
  // With the poison, these are the least, a large and the greatest unsigned number.
  for (const std::byte fill : {std::byte{0x00}, std::byte{0x55}}) {
    try {
      Row unused;
      verify(job, Clock::kernel, unused, fill);
    } catch (const RowError& error) {
      if (error.status != Status::wrong) throw;
      throw RowError(Status::wrong,
                     fmt::format("the result depends on what the outputs or scratch held before; "
                                 "write every element, or add a step that clears the buffer. From "
                                 "bytes of {:#04x}: {}",
                                 static_cast<int>(fill), error.what()));
    }
  }
}

Run Trial::runner(Job& job, Clock clock) const {
  return [this, &job, clock](std::uint64_t repeats) {
    const Times times = job.run(clock, repeats);
    bench_.observer.alive();
    return times;
  };
}

}  // namespace clbench
