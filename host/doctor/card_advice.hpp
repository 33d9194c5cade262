#pragma once

#include "doctor/diagnosis.hpp"

namespace clbench::doctor {

/// The first thing that stands between a card and OpenCL, from the kernel's driver upwards.
/// `has_opencl_driver` says whether a library of its vendor is installed.
Advice advise_on(const PciCard& card, bool has_opencl_driver, const Environment& environment);

}  // namespace clbench::doctor
