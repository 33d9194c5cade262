#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>

namespace clbench {

enum class Role {
  input,     ///< Uploaded inside the end-to-end clocks.
  resident,  ///< An input that stays on the device from run to run, such as weights.
  output,    ///< Poisoned before each check, and downloaded inside the end-to-end clocks.
};

/// Where a buffer lives while a plan runs. Only Copy steps reach those that are not on the device.
enum class Place { device, ordinary, pinned };

/// Lets a plan read a float32 input as a two-dimensional image.
struct ImageShape {
  std::uint64_t width = 0;
  std::uint64_t height = 0;
  int channels = 4;  ///< 1 or 4.
};

struct BufferSpec {
  std::string name;
  Role role = Role::input;
  std::uint64_t bytes = 0;
  /// Of its elements, as in a row. Empty for the case's type.
  std::string type;
  Place place = Place::device;
  std::optional<ImageShape> image;
};

/// A problem's buffers in host memory, by name. Each starts on a 4 KiB boundary.
class Buffers {
 public:
  void add(const std::string& name, std::span<std::byte> memory) { spans_[name] = memory; }
  [[nodiscard]] bool has(const std::string& name) const { return spans_.contains(name); }

  template <class T>
  [[nodiscard]] std::span<T> get(const std::string& name) const {
    const auto memory = spans_.at(name);
    return {reinterpret_cast<T*>(memory.data()), memory.size() / sizeof(T)};
  }

 private:
  std::map<std::string, std::span<std::byte>> spans_;
};

/// Outputs are filled with this before a check: NaN in every floating-point type.
inline constexpr std::byte kPoison{0xFF};

/// Zones of this size and content lie before and after every buffer, to catch stray writes.
inline constexpr std::size_t kGuardBytes = 4096;
inline constexpr std::byte kGuard{0xFE};

}  // namespace clbench
