#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace clbench::manifest {

struct ElementType {
  std::string_view name;
  std::string_view cl_name;
  std::uint64_t bytes;

  [[nodiscard]] bool is_real() const { return name.starts_with("float"); }
  [[nodiscard]] bool is_signed() const { return !name.starts_with('u'); }
};

inline constexpr std::array<ElementType, 10> kElementTypes = {{{"float32", "float", 4},
                                                               {"float64", "double", 8},
                                                               {"int8", "char", 1},
                                                               {"uint8", "uchar", 1},
                                                               {"int16", "short", 2},
                                                               {"uint16", "ushort", 2},
                                                               {"int32", "int", 4},
                                                               {"uint32", "uint", 4},
                                                               {"int64", "long", 8},
                                                               {"uint64", "ulong", 8}}};

/// By either of its names; null if there is none.
inline const ElementType* element_type(std::string_view name) {
  const auto* const found = std::ranges::find_if(
      kElementTypes, [&](const auto& type) { return type.name == name || type.cl_name == name; });
  return found == kElementTypes.end() ? nullptr : found;
}

}  // namespace clbench::manifest
