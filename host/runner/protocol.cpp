#include "runner/protocol.hpp"

#include <nlohmann/json.hpp>

#include "model/json.hpp"

namespace clbench {
namespace {

// Both ends are the same program, so members go by position.

auto members(Assignment& a) {
  return std::tie(a.discover, a.options, a.seed, a.host, a.device, a.device_index, a.measure_peaks,
                  a.timer_trusted, a.first_task, a.settled);
}

auto members(Report& r) {
  return std::tie(r.kind, r.task, r.row, r.samples, r.host, r.devices, r.timer_trusted, r.notes);
}

Json pack(auto message) {
  return std::apply([](const auto&... member) { return Json::array({Json(member)...}); },
                    members(message));
}

template <class Message>
Message unpack(const Json& json) {
  Message message;
  std::size_t at = 0;
  std::apply([&](auto&... member) { (json.at(at++).get_to(member), ...); }, members(message));
  return message;
}

}  // namespace

std::string encode(const Assignment& assignment) {
  // Paths go as bytes, since they need not be UTF-8.
  Json folders = Json::array();
  for (const auto& folder : assignment.kernel_folders) {
    folders.push_back(std::vector<unsigned char>(folder.begin(), folder.end()));
  }
  return dump(Json::array({pack(assignment), folders}));
}

Assignment decode_assignment(const std::string& line) {
  const Json json = Json::parse(line);
  auto assignment = unpack<Assignment>(json.at(0));
  for (const Json& folder : json.at(1)) {
    const auto bytes = folder.get<std::vector<unsigned char>>();
    assignment.kernel_folders.emplace_back(bytes.begin(), bytes.end());
  }
  return assignment;
}

// Signs of life come between samples, so they are kept to an empty line.
std::string encode(const Report& report) {
  return report.kind == Report::Kind::alive ? std::string() : dump(pack(report));
}

Report decode_report(const std::string& line) {
  return line.empty() ? Report() : unpack<Report>(Json::parse(line));
}

}  // namespace clbench
