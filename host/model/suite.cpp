#include "model/suite.hpp"

#include <algorithm>

#include "model/text.hpp"

namespace clbench {

const Variant* Suite::variant(const std::string& variant_name) const {
  const auto found = std::ranges::find(variants, variant_name, &Variant::name);
  return found == variants.end() ? nullptr : &*found;
}

std::map<std::string, std::vector<std::string>> Suite::axes() const {
  std::map<std::string, std::vector<std::string>> all;
  for (const Series& one : series) {
    for (const auto& [axis, value] : one.axes) {
      auto& values = all[axis];
      if (std::ranges::find(values, value) == values.end()) values.push_back(value);
    }
  }
  return all;
}

Row blank_row(const Suite& suite, const Case& c, const std::string& variant) {
  Axes others = c.axes;
  others.erase("type");
  others.erase("input");

  Row row;
  row.suite = suite.name;
  row.suite_version = suite.version;
  row.variant = variant;
  row.type = c.axis("type");
  row.input = c.axis("input");
  row.axes = to_words(others);
  row.size = static_cast<std::int64_t>(c.size);
  row.size_unit = suite.size_unit;
  row.headline = c.headline;
  const Variant* described = suite.variant(variant);
  row.portable = described == nullptr || described->portable;
  const std::string words =
      row.suite + ' ' + row.type + ' ' + row.input + ' ' + row.axes + ' ' + std::to_string(c.size);
  row.case_id = join(split(words, ' '), "/");
  row.test_id = row.case_id + '/' + variant;
  return row;
}

}  // namespace clbench
