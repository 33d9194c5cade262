#include "manifest/checks.hpp"

#include <fmt/format.h>

#include "manifest/elements.hpp"
#include "model/status.hpp"
#include "suites/kit/check.hpp"

namespace clbench::manifest {
namespace {

template <class T>
using Values = std::shared_ptr<std::vector<T>>;

template <class T>
Values<T> expected_values(const BufferSpec& result, const DataFile* file, const Buffers& buffers) {
  const auto values = std::make_shared<std::vector<T>>(result.bytes / bytes_of(*result.type));
  const auto bytes = std::as_writable_bytes(std::span(*values));
  if (file != nullptr) {
    file->read_as(expected_type(result, *file), bytes);
  } else {
    std::ranges::copy(buffers.get<std::byte>(result.name), bytes.begin());
  }
  return values;
}

std::string_view why_not_finite(const OwnProblem& own) {
  if (!own.expected.empty()) return "is not finite in its file";
  return own.cpu_is_reference()
             ? "is not finite, or the CPU function read it before writing it, or never wrote it"
             : "is not finite, or the reference read it before writing it, or never wrote it";
}

/// Returns the mean size of the values.
template <class T>
double require_meaning(const std::string& name, const std::vector<T>& wanted,
                       const OwnProblem& own) {
  double largest = 0;
  double mean = 0;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const double size = std::abs(static_cast<double>(wanted[i]));
    if (!std::isfinite(size)) {
      throw RowError(Status::error,
                     fmt::format("the expected {}[{}] {}", name, i, why_not_finite(own)));
    }
    largest = std::max(largest, size);
    mean += size / static_cast<double>(wanted.size());
  }
  if (largest > 0 && largest <= own.tolerance * own.floor) {
    throw RowError(Status::error, fmt::format("an output of zeros would pass: the expected {} is "
                                              "at most {:g}, so lower check.floor to about that",
                                              name, largest));
  }
  return mean;
}

/// The tolerance that would allow this error with room to spare, if rounding can explain it.
std::optional<double> tolerance_for(double error) {
  const double enough = std::pow(10, std::ceil(std::log10(2 * error)));
  return enough <= 0.01 ? std::optional(enough) : std::nullopt;
}

/// `error_with_floor` gives the largest error if check.floor were so high.
std::string advice_on(const std::string& name, double largest_error, double tolerance,
                      double typical_value, const std::function<double(double)>& error_with_floor) {
  const std::string facts =
      std::isinf(largest_error)
          ? "; an expected 0 allows no error at any check.tolerance"
          : fmt::format("; the largest relative error in {} is {:.3g}, and check.tolerance is {:g}",
                        name, largest_error, tolerance);
  if (const auto enough = tolerance_for(largest_error))
    return fmt::format(R"({}. If rounding explains that, set "tolerance": {:g})", facts, *enough);
  if (typical_value == 0) return facts + ", unless check.floor is set";
  if (const auto enough = tolerance_for(error_with_floor(typical_value))) {
    return fmt::format(
        R"({}. It lies at expected values near 0; if rounding explains it, set "floor": {:.1g} and "tolerance": {:g})",
        facts, typical_value, std::max(*enough, tolerance));
  }
  return facts + ". Rounding seldom explains so much";
}

template <class T, class Wanted>
Check real_check(const std::string& name, const Values<Wanted>& wanted, const OwnProblem& own) {
  const double typical_value = require_meaning(name, *wanted, own);
  return [=, own_floor = own.floor](const Buffers& buffers, double tolerance) {
    const auto actual = buffers.get<const T>(name);
    const auto compare = [&](double floor) {
      const auto expected_at = [=, values = wanted->data()](std::size_t i) {
        const auto value = static_cast<double>(values[i]);
        return Expected{value, std::max(std::abs(value), floor)};
      };
      return compare_values(
          name, actual.size(), tolerance, [=](std::size_t i) { return actual[i]; }, expected_at);
    };
    Finding finding = compare(own_floor);
    // No setting would let such an element pass.
    const bool all_finite = finding.fault.empty() || std::ranges::all_of(actual, [](T value) {
                              return std::isfinite(static_cast<double>(value));
                            });
    if (!finding.fault.empty() && all_finite) {
      finding.fault += advice_on(name, finding.max_error, tolerance, typical_value,
                                 [&](double floor) { return compare(floor).max_error; });
    }
    return finding;
  };
}

/// Whole numbers are compared as they are, since a double cannot hold all of them.
template <class T>
Check integer_check(const std::string& name, const Values<T>& wanted) {
  return [=](const Buffers& buffers, double /*tolerance*/) {
    const auto actual = buffers.get<const T>(name);
    const auto [found, expected] = std::ranges::mismatch(actual, *wanted);
    if (found == actual.end()) return Finding{};
    return Finding{std::abs(static_cast<double>(*found) - static_cast<double>(*expected)),
                   fmt::format("{}[{}] is {}, expected {}", name, found - actual.begin(), +*found,
                               +*expected)};
  };
}

/// Work in place must be told from no work, in every buffer that it changes. There is a check
/// for each result.
void require_change(const std::vector<Check>& checks, const std::vector<BufferSpec>& specs,
                    const Buffers& buffers, double tolerance) {
  bool shows_work = false;
  auto check = checks.begin();
  for (const BufferSpec& spec : specs) {
    if (!is_result(spec.role)) continue;
    const Check& of_result = *check++;
    if (spec.role == Role::output) {
      shows_work = true;
      continue;
    }
    const Finding untouched = of_result(buffers.as_filled(), tolerance);
    shows_work = shows_work || !untouched.fault.empty();
    if (!untouched.fault.empty() || untouched.max_error == 0) continue;
    throw RowError(
        Status::error,
        fmt::format("a kernel that leaves {} as it is would pass: it is expected to "
                    "change by at most {:.2g} of its values, and check.tolerance is {:g}. "
                    "Lower that, or let the work change more",
                    spec.name, untouched.max_error, tolerance));
  }
  if (shows_work) return;
  throw RowError(Status::error,
                 "a kernel that does nothing would pass: the expected values are the first ones");
}

}  // namespace

ElementType expected_type(const BufferSpec& result, const DataFile& file) {
  return is_real(*result.type) && file.type() != result.type ? ElementType::float64 : *result.type;
}

Check make_check(const OwnProblem& own, const std::vector<BufferSpec>& specs,
                 const std::map<std::string, DataFile>& files, const Buffers& buffers) {
  std::vector<Check> checks;
  for (const BufferSpec& spec : specs) {
    if (!is_result(spec.role)) continue;
    const DataFile* const file = files.empty() ? nullptr : &files.at(spec.name);
    with_type(*spec.type, [&]<class T>(T /*zero*/) {
      if constexpr (std::is_integral_v<T>) {
        checks.push_back(integer_check(spec.name, expected_values<T>(spec, file, buffers)));
      } else if (file != nullptr && expected_type(spec, *file) != spec.type) {
        checks.push_back(
            real_check<T>(spec.name, expected_values<double>(spec, file, buffers), own));
      } else {
        checks.push_back(real_check<T>(spec.name, expected_values<T>(spec, file, buffers), own));
      }
    });
  }
  require_change(checks, specs, buffers, own.tolerance);
  return [checks](const Buffers& outputs, double tolerance) {
    Finding found;
    for (const Check& check : checks) found = combine(found, check(outputs, tolerance));
    return found;
  };
}

}  // namespace clbench::manifest
