#pragma once

#include <vector>

#include "model/problem.hpp"
#include "suites/texture/check.hpp"

namespace clbench::texture {

std::vector<Rung> rungs(Points points);

}  // namespace clbench::texture
