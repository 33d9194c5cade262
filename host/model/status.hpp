#pragma once

#include <array>
#include <string_view>

namespace clbench {

enum class Status { ok, unsupported, skipped, wrong, error, crashed, timeout };

inline constexpr std::array<std::string_view, 7> kStatusNames = {
    "ok", "unsupported", "skipped", "wrong", "error", "crashed", "timeout"};

constexpr std::string_view name_of(Status status) {
  return kStatusNames.at(static_cast<std::size_t>(status));
}

constexpr bool is_failure(Status status) { return status >= Status::wrong; }

}  // namespace clbench
