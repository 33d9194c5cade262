#include "opencl/probes.hpp"

#include <algorithm>

#include "model/size.hpp"
#include "opencl/source.hpp"

namespace clbench::opencl {
namespace {

constexpr const char* kSimplestKernel = R"(
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef HALF
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef IMAGE
__kernel void simplest(__global float4* x, __read_only image2d_t image) {
  x[0] = read_imagef(image, (int2)(0, 0));
}
#else
__kernel void simplest(__global T* x) {
  const T first = x[0];
  x[0] = fma(first, x[1], x[2]);
}
#endif
)";

bool builds(const Session& session, const Params& params) {
  const cl::Program program(session.context, kSimplestKernel);
  return clBuildProgram(program(), 1, &session.device(), build_options(params).c_str(), nullptr,
                        nullptr) == CL_SUCCESS;
}

bool uses_type(const Plan& plan, const std::string& type) {
  return std::ranges::any_of(plan.params, [&](const auto& param) { return param.second == type; });
}

bool uses_images(const Plan& plan) {
  return std::ranges::any_of(plan.steps, [](const Step& step) {
    const auto* launch = std::get_if<Launch>(&step);
    return launch != nullptr && std::ranges::any_of(launch->arguments, [](const Argument& one) {
             return std::holds_alternative<Image>(one);
           });
  });
}

Times time_fills(Session& session, const cl::Buffer& buffer, std::size_t bytes, int count) {
  cl::Event first;
  cl::Event last;
  const Stopwatch watch;
  session.queue.enqueueFillBuffer(buffer, cl_uint{1}, 0, bytes, nullptr, &first);
  session.queue.flush();
  for (int i = 1; i < count; ++i) {
    session.queue.enqueueFillBuffer(buffer, cl_uint{1}, 0, bytes, nullptr,
                                    i + 1 == count ? &last : nullptr);
  }
  session.queue.finish();
  return {watch.elapsed_s(), seconds_between(first, last)};
}

}  // namespace

bool responds(Session& session) {
  constexpr cl_uint kWord = 0x5A17C3E9;
  try {
    cl_uint back = 0;
    const cl::Buffer buffer(session.context, CL_MEM_READ_WRITE, sizeof kWord);
    session.queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, sizeof kWord, &kWord);
    session.queue.enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof back, &back);
    session.queue.finish();
    return back == kWord;
  } catch (const cl::Error&) {
    return false;
  }
}

std::string broken_feature(const Session& session, const Plan& plan) {
  const auto broken = [&](const Params& params) {
    return !builds(session, params) && builds(session, {{"T", "float"}});
  };
  if (uses_type(plan, "double") && broken({{"T", "double"}})) return "float64";
  if (uses_type(plan, "half") && broken({{"T", "half"}, {"HALF", "1"}})) return "float16";
  if (uses_images(plan) && broken({{"IMAGE", "1"}})) return "images";
  return {};
}

bool timer_keeps_time(Session& session) {
  constexpr std::size_t kBytes = kMi;
  constexpr double kLongEnoughS = 0.005;
  constexpr int kMostFills = 1 << 14;
  // Other load can delay the host's wake-up in any one try, so one close match is enough.
  constexpr int kTries = 30;
  try {
    const cl::Buffer buffer(session.context, CL_MEM_READ_WRITE, kBytes);
    int fills = 8;
    for (int tries = 0; tries < kTries;) {
      const Times times = time_fills(session, buffer, kBytes, fills);
      if (!times.kernel_s || *times.kernel_s > 1.02 * times.wall_s) return false;
      if (*times.kernel_s >= 0.9 * times.wall_s) return true;
      if (times.wall_s >= kLongEnoughS || fills == kMostFills) {
        ++tries;
      } else {
        fills *= 2;
      }
    }
  } catch (const cl::Error&) {
    // The rows will meet this error too, and say what it was.
  }
  return false;
}

}  // namespace clbench::opencl
