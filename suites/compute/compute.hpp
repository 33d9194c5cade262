#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/size.hpp"
#include "model/suite.hpp"

namespace clbench::compute {

// These agree with the kernels.
inline constexpr std::size_t kChains = 12;
inline constexpr std::uint64_t kStepsARound = 32;

/// Case::effort is the number of rounds. float16 counts exactly through 4096 whole numbers, and the
/// chains must stay within them.
inline constexpr Calibration kCalibration = {.most_effort = 124, .card_s = 0.004, .cpu_s = 0.03};

/// The size, padded to whole vectors and matrix tiles.
inline std::uint64_t elements(const Case& c) { return round_up(c.size, 128); }

/// Chain j starts at seed + j * addend. A floating-point step is x = x * multiplier + addend.
struct Coefficients {
  double multiplier = 0;
  double addend = 0;
};

Coefficients coefficients(const Case& c);

Problem chains_problem(const Case& c);
std::vector<Plan> chains_plans(const Case& c, const DeviceInfo& device);

/// The host's rung; T is float, double, or an unsigned type of 16, 32 or 64 bits.
template <class T>
Rung chains_rung(Coefficients coefficients, std::uint64_t steps);

Problem matrix_problem(const Case& c);
std::vector<Plan> matrix_plans(const Case& c, const DeviceInfo& device);

/// NVIDIA's compute capability times ten; 0 for any other device.
int nvidia_capability(const DeviceInfo& device);

}  // namespace clbench::compute
