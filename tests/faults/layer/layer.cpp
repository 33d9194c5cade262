// An OpenCL layer that makes a sound driver misbehave. rules.hpp says when; the actions are:
//
//   signal=N    dies of that signal          exit       ends the process with status 0
//   hang        never returns                pause=FILE waits until FILE exists
//   print       writes to stdout             locale     takes the user's locale
//   error=N     fails with that code         ignore     does nothing, and reports success
//   answer=HEX  gives a query these bytes    scale=X    multiplies a timer's readings
//   count=N     lists so many devices        halve      launches half of the work-groups
//   delay=N     first waits N microseconds
//   crawl=N     makes a launch take N nanoseconds more for each work-item. If the launches between
//               two flushes come to over 1.5 s, the card is reset instead, and the launch fails
//   flip        changes one bit of a download
//   snoop=N     makes a download wait N microseconds if the host has just filled its target, as a
//               card's does where the CPU's caches hold those bytes
//   coast       drops a launch, unless the host has filled, written or read a buffer since the last
//   write       does a fill as an upload, which is no fault
//   widen       builds with `float` for every `half` in the options, as PoCL has no float16

#include <unistd.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <tuple>
#include <utility>
#include <vector>

#include "posed_driver.hpp"
#include "rules.hpp"

namespace clbench::faults {
namespace {

// The loader's interface has no place for a layer's state.
Table below;
const Table* const driver = &below;
Table hooked;
std::string last_launched;
bool buffers_touched = false;
double unflushed_s = 0;

template <auto A, auto B>
constexpr bool kSame = false;
template <auto A>
constexpr bool kSame<A, A> = true;

std::string text_of(auto get, auto handle, cl_uint what) {
  std::size_t size = 0;
  get(handle, what, 0, nullptr, &size);
  std::string text(size, '\0');
  get(handle, what, size, text.data(), nullptr);
  return text;
}

int index_of(cl_device_id device) {
  cl_platform_id platform = nullptr;
  driver->clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr);
  std::array<cl_device_id, 8> all{};
  driver->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, all.size(), all.data(), nullptr);
  return static_cast<int>(std::ranges::find(all, device) - all.begin());
}

/// Does what any call can do before its work. False for other actions.
bool disturb(const Action& action) {
  if (action.name == "signal") {
    const int number = std::stoi(action.value);
    std::signal(number, SIG_DFL);  // LLVM's handler would swallow it.
    std::raise(number);
  } else if (action.name == "exit") {
    _exit(0);
  } else if (action.name == "hang" || action.name == "pause") {
    while (access(action.value.c_str(), F_OK) != 0) usleep(5000);
  } else if (action.name == "delay") {
    usleep(std::stoul(action.value));
  } else if (action.name == "print") {
    std::puts("[driver] {\"chatter\": 1,");
    std::fflush(stdout);
  } else if (action.name == "locale") {
    std::setlocale(LC_ALL, "");
    if (*std::localeconv()->decimal_point != ',') _exit(1);
  } else {
    return false;
  }
  return true;
}

cl_int answer(const std::string& hex, std::size_t room, void* value, std::size_t* size) {
  std::string bytes;
  for (std::size_t at = 0; at < hex.size(); at += 2) {
    bytes.push_back(static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16)));
  }
  return give(bytes, room, value, size);
}

std::string widened(std::string options) {
  for (auto at = options.find("half"); at != std::string::npos; at = options.find("half")) {
    options.replace(at, 4, "float");
  }
  return options;
}

void scale_reading(cl_ulong& ns, double factor) {
  static const cl_ulong origin = ns;
  const auto since = static_cast<double>(static_cast<cl_long>(ns - origin));
  ns = factor == 0 ? 0 : origin + static_cast<cl_long>(since * factor);
}

/// False if a watchdog would be about to reset the card.
bool crawl(double item_ns, cl_uint dimensions, const std::size_t* global) {
  double seconds = 1e-9 * item_ns;
  for (cl_uint i = 0; i < dimensions; ++i) seconds *= static_cast<double>(global[i]);
  unflushed_s += seconds;
  if (unflushed_s > 1.5) return false;
  usleep(static_cast<useconds_t>(1e6 * seconds));
  return true;
}

/// Whether all the bytes are the same.
bool is_filled(const void* start, std::size_t bytes) {
  return std::memcmp(start, static_cast<const char*>(start) + 1, bytes - 1) == 0;
}

template <auto Entry>
struct Hook;

template <class Return, class... Arguments, Return (*Table::*Entry)(Arguments...)>
struct Hook<Entry> {
  using Tuple = std::tuple<Arguments...>;
  static constexpr std::size_t kLast = sizeof...(Arguments) - 1;
  using First = std::tuple_element_t<0, Tuple>;
  using Last = std::tuple_element_t<kLast, Tuple>;
  static constexpr bool kIsQuery = std::is_same_v<Last, std::size_t*>;

  static inline std::string_view name;

  static void install(std::string_view call_name) {
    name = call_name;
    hooked.*Entry = call;
  }

  static Return call(Arguments... arguments) {
    buffers_touched =
        buffers_touched || (name.starts_with("clEnqueue") && name.ends_with("Buffer"));
    if (name == "clFlush" || name == "clFinish") unflushed_s = 0;
    const auto action = fault_for(describe({arguments...}));
    if (!action || disturb(*action)) return (driver->*Entry)(arguments...);
    if (action->name == "error") return fail(std::stoi(action->value), {arguments...});
    if constexpr (std::is_same_v<Return, cl_int>) return falsify(*action, {arguments...});
    return fail(CL_SUCCESS, {arguments...});
  }

  static Call describe(const Tuple& a) {
    if constexpr (kSame<Entry, &Table::clEnqueueNDRangeKernel>) {
      last_launched = text_of(driver->clGetKernelInfo, get<1>(a), CL_KERNEL_FUNCTION_NAME);
    }
    Call seen{name, last_launched};
    if constexpr (std::is_same_v<First, cl_kernel>) {
      seen.subject = text_of(driver->clGetKernelInfo, get<0>(a), CL_KERNEL_FUNCTION_NAME);
    }
    if constexpr (kIsQuery) seen.number = get<kLast - 3>(a);
    if constexpr (kSame<Entry, &Table::clGetDeviceInfo>) seen.device = index_of(get<0>(a));
    if constexpr (kSame<Entry, &Table::clBuildProgram>) {
      seen.subject = get<3>(a) + text_of(driver->clGetProgramInfo, get<0>(a), CL_PROGRAM_SOURCE);
    } else if constexpr (kSame<Entry, &Table::clCreateBuffer> ||
                         kSame<Entry, &Table::clCreateCommandQueue>) {
      seen.number = get<2>(a);
    } else if constexpr (kSame<Entry, &Table::clEnqueueReadBuffer> ||
                         kSame<Entry, &Table::clEnqueueWriteBuffer>) {
      seen.number = get<4>(a);
    }
    return seen;
  }

  static Return fail(cl_int code, [[maybe_unused]] const Tuple& a) {
    if constexpr (std::is_same_v<Return, cl_int>) {
      return code;
    } else {
      if (get<kLast>(a) != nullptr) *get<kLast>(a) = code;
      return nullptr;
    }
  }

  static cl_int falsify(const Action& action, Tuple a) {
    if (action.name == "coast" && std::exchange(buffers_touched, false)) {
      return std::apply(driver->*Entry, a);
    }
    if (action.name == "ignore" || action.name == "coast") {
      if constexpr (std::is_same_v<Last, cl_event*>) {
        return driver->clEnqueueMarkerWithWaitList(get<0>(a), 0, nullptr, get<kLast>(a));
      }
      return CL_SUCCESS;
    }
    // The branches that an instantiation discards look alike to the linter.
    // NOLINTNEXTLINE(bugprone-branch-clone)
    if constexpr (kSame<Entry, &Table::clGetEventProfilingInfo>) {
      const cl_int status = std::apply(driver->*Entry, a);
      scale_reading(*static_cast<cl_ulong*>(get<3>(a)), std::stod(action.value));
      return status;
    } else if constexpr (kIsQuery) {
      return answer(action.value, get<kLast - 2>(a), get<kLast - 1>(a), get<kLast>(a));
    } else if constexpr (kSame<Entry, &Table::clGetDeviceIDs>) {
      if (get<4>(a) == nullptr) return std::apply(driver->*Entry, a);
      *get<4>(a) = std::stoul(action.value);
    } else if constexpr (kSame<Entry, &Table::clEnqueueNDRangeKernel>) {
      if (action.name == "crawl") {
        const bool in_time = crawl(std::stod(action.value), get<2>(a), get<4>(a));
        return in_time ? std::apply(driver->*Entry, a) : CL_OUT_OF_RESOURCES;
      }
      std::vector<std::size_t> global(get<4>(a), get<4>(a) + get<2>(a));
      const std::size_t group = get<5>(a)[0];
      global[0] = std::max<std::size_t>(global[0] / group / 2, 1) * group;
      get<4>(a) = global.data();
      return std::apply(driver->*Entry, a);
    } else if constexpr (kSame<Entry, &Table::clBuildProgram>) {
      const std::string options = widened(get<3>(a));
      get<3>(a) = options.c_str();
      return std::apply(driver->*Entry, a);
    } else if constexpr (kSame<Entry, &Table::clEnqueueFillBuffer>) {
      const std::vector bytes(get<5>(a), *static_cast<const char*>(get<2>(a)));
      return driver->clEnqueueWriteBuffer(get<0>(a), get<1>(a), CL_TRUE, get<4>(a), bytes.size(),
                                          bytes.data(), 0, nullptr, get<kLast>(a));
    } else if constexpr (kSame<Entry, &Table::clEnqueueReadBuffer>) {
      if (action.name == "snoop") {
        if (is_filled(get<5>(a), get<4>(a))) usleep(std::stoul(action.value));
        return std::apply(driver->*Entry, a);
      }
      get<2>(a) = CL_TRUE;
      const cl_int status = std::apply(driver->*Entry, a);
      static_cast<unsigned char*>(get<5>(a))[get<4>(a) / 8 * 4] ^= 4U;
      return status;
    }
    return CL_SUCCESS;
  }
};

void install_hooks() {
#define CLBENCH_HOOK(call) Hook<&Table::call>::install(#call)
  CLBENCH_HOOK(clGetPlatformIDs);
  CLBENCH_HOOK(clGetPlatformInfo);
  CLBENCH_HOOK(clGetDeviceIDs);
  CLBENCH_HOOK(clGetDeviceInfo);
  CLBENCH_HOOK(clCreateContext);
  CLBENCH_HOOK(clCreateCommandQueue);
  CLBENCH_HOOK(clCreateBuffer);
  CLBENCH_HOOK(clCreateSubBuffer);
  CLBENCH_HOOK(clCreateImage);
  CLBENCH_HOOK(clCreateProgramWithSource);
  CLBENCH_HOOK(clBuildProgram);
  CLBENCH_HOOK(clGetProgramBuildInfo);
  CLBENCH_HOOK(clCreateKernel);
  CLBENCH_HOOK(clGetKernelInfo);
  CLBENCH_HOOK(clGetKernelWorkGroupInfo);
  CLBENCH_HOOK(clSetKernelArg);
  CLBENCH_HOOK(clEnqueueNDRangeKernel);
  CLBENCH_HOOK(clEnqueueFillBuffer);
  CLBENCH_HOOK(clEnqueueReadBuffer);
  CLBENCH_HOOK(clEnqueueWriteBuffer);
  CLBENCH_HOOK(clEnqueueMapBuffer);
  CLBENCH_HOOK(clEnqueueUnmapMemObject);
  CLBENCH_HOOK(clEnqueueWriteImage);
  CLBENCH_HOOK(clFlush);
  CLBENCH_HOOK(clFinish);
  CLBENCH_HOOK(clWaitForEvents);
  CLBENCH_HOOK(clGetEventInfo);
  CLBENCH_HOOK(clGetEventProfilingInfo);
  CLBENCH_HOOK(clReleaseKernel);
  CLBENCH_HOOK(clRetainMemObject);
  CLBENCH_HOOK(clReleaseMemObject);
#undef CLBENCH_HOOK
}

}  // namespace
}  // namespace clbench::faults

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void* param_value,
                      size_t* param_value_size_ret) {
  if (param_name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  constexpr cl_layer_api_version kVersion = CL_LAYER_API_VERSION_100;
  if (param_value_size_ret != nullptr) *param_value_size_ret = sizeof kVersion;
  if (param_value != nullptr && param_value_size >= sizeof kVersion) {
    std::memcpy(param_value, &kVersion, sizeof kVersion);
  }
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch,
                   cl_uint* num_entries_ret, const cl_icd_dispatch** layer_dispatch_ret) {
  using namespace clbench::faults;
  *num_entries_ret = std::min<cl_uint>(num_entries, sizeof hooked / sizeof(void*));
  std::memcpy(&below, target_dispatch, *num_entries_ret * sizeof(void*));
  below = posed_driver(below);
  install_hooks();  // The loader fills the other entries from the driver's.
  *layer_dispatch_ret = &hooked;
  return CL_SUCCESS;
}
