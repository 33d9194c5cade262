#pragma once

// The parent's side of trying candidates, and of choosing the plans that a run is held to.

#include "runner/campaign.hpp"
#include "tuning/tuning_file.hpp"

namespace clbench {

/// A row for each candidate tried, with its params as the variant: the `ok` ones first, fastest
/// first. A worker's death costs the candidate at hand, and a new worker goes on. Throws
/// Interrupted.
std::vector<Row> try_candidates(Post post, std::size_t task, Screening screening,
                                const std::function<void(const Row&)>& on_begin);

/// `WG=64: wrong: c[0] is 1, expected 2`
std::string candidate_failure(const Row& row);

/// The pins for one device: those of the tuning file that suit it, and for each case of a manifest
/// the fastest of its tune values, which this tries.
std::vector<Pin> choose_pins(const Post& post, const Selection& selection,
                             const std::vector<Tuned>& tuning, const Progress& progress);

}  // namespace clbench
