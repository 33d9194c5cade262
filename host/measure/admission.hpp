#pragma once

// Whether a row can be attempted at all, decided before anything is allocated.

#include <optional>

#include "measure/case_runner.hpp"
#include "model/errors.hpp"

namespace clbench {

/// Why `contender` is unsupported or must be skipped; nothing if it may run. `row` is its row.
std::optional<RowError> obstacle(const Bench& bench, const Problem& problem,
                                 const Contender& contender, const Row& row);

/// Whether a pinned copy of the buffers fits in host memory beside the buffers themselves.
bool pinned_copy_fits(const Bench& bench, const Problem& problem);

}  // namespace clbench
