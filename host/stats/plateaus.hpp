#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace clbench {

struct Plateau {
  std::size_t first = 0;  ///< Index of its first point,
  std::size_t last = 0;   ///< and of its last.
  double height = 0;      ///< The median of its points.
};

/// The level stretches, of two points or more, in a curve of positive values that rises in steps.
std::vector<Plateau> find_plateaus(std::span<const double> curve);

}  // namespace clbench
