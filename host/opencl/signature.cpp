#include "opencl/signature.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace clbench::opencl {
namespace {

struct Parameter {
  std::string name;
  std::string type;  ///< As declared: a typedef is not resolved.
  cl_kernel_arg_address_qualifier space = 0;
};

std::optional<Parameter> parameter_of(const cl::Kernel& kernel, cl_uint index) {
  try {
    return Parameter{plain_line(kernel.getArgInfo<CL_KERNEL_ARG_NAME>(index)),
                     plain_line(kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(index)),
                     kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(index)};
  } catch (const cl::Error&) {
    return std::nullopt;
  }
}

/// float32 for `float4*`; nothing for a structure or a typedef.
std::optional<ElementType> scalar_in(const std::string& type) {
  return element_type_named(type.substr(0, type.find_last_not_of("0123456789* ") + 1));
}

bool is_float_or_double(ElementType type) { return is_real(type) && type != ElementType::float16; }

constexpr std::string_view kBuffer = "a buffer";
constexpr std::string_view kImage = "an image";
constexpr std::string_view kLocal = "local memory";
constexpr std::string_view kSampler = "a sampler";

/// Only manifests have their arguments checked, and they pack every number.
std::string_view kind_of(const Argument& argument) {
  if (std::holds_alternative<std::string>(argument)) return kBuffer;
  if (std::holds_alternative<Image>(argument)) return kImage;
  if (std::holds_alternative<LocalMemory>(argument)) return kLocal;
  if (std::holds_alternative<Sampler>(argument)) return kSampler;
  return std::get<Packed>(argument).type;
}

std::string_view kind_of(const Parameter& parameter) {
  if (parameter.type.starts_with("image")) return kImage;
  if (parameter.type == "sampler_t") return kSampler;
  if (parameter.space == CL_KERNEL_ARG_ADDRESS_LOCAL) return kLocal;
  if (parameter.space != CL_KERNEL_ARG_ADDRESS_PRIVATE) return kBuffer;
  return parameter.type;
}

}  // namespace

std::string argument_mismatch(const cl::Kernel& kernel, cl_uint index, const Launch& launch,
                              const Plan& plan) {
  const auto parameter = parameter_of(kernel, index);
  if (!parameter) return {};
  const Argument& argument = launch.arguments[index];
  const auto scalar = scalar_in(parameter->type);
  const auto mismatch = [&](std::string_view wanted, std::string_view given) {
    return fmt::format("'{} {}' takes {}, and is given {}", parameter->type, parameter->name,
                       wanted, given);
  };
  const std::string_view given = kind_of(argument);
  if (kind_of(*parameter) != given) {
    // Behind a typedef may lie the very number given, and only the driver knows its size.
    const bool unknown = !scalar && kind_of(*parameter) == parameter->type;
    const bool handle = given == kBuffer || given == kImage || given == kLocal || given == kSampler;
    return unknown && !handle ? std::string() : mismatch(kind_of(*parameter), given);
  }
  if (given != kBuffer || !scalar) return {};
  // Reading bytes as words is a common way to go faster; reading them as another real is a slip.
  const auto declared = plan.element_types.find(std::get<std::string>(argument));
  if (declared == plan.element_types.end() || declared->second == scalar ||
      !(is_float_or_double(*scalar) || is_float_or_double(declared->second))) {
    return {};
  }
  return mismatch(cl_name(*scalar),
                  fmt::format("the buffer {} of {}", declared->first, cl_name(declared->second)));
}

std::string parameter_list(const cl::Kernel& kernel, cl_uint count) {
  std::vector<std::string> all;
  for (cl_uint index = 0; index < count; ++index) {
    const auto parameter = parameter_of(kernel, index);
    if (!parameter) return {};
    all.push_back(fmt::format("{} {}", parameter->type, parameter->name));
  }
  return fmt::format(" ({})", join(all, ", "));
}

}  // namespace clbench::opencl
