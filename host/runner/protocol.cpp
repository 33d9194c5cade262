#include "runner/protocol.hpp"

#include <nlohmann/json.hpp>

#include "model/json.hpp"

namespace clbench {
namespace {

// Both ends are the same program, so members go by position.

auto members(Assignment& a) {
  return std::tie(a.discover, a.options, a.seed, a.host, a.device, a.device_index, a.measure_peaks,
                  a.first_task, a.settled, a.pins, a.screening, a.load_window_s);
}

auto members(Pin& p) { return std::tie(p.series, p.size, p.variant, p.params, p.others_failed); }

auto members(Screening& s) {
  return std::tie(s.variant, s.candidates, s.obligatory, s.budget_s, s.thorough);
}

auto members(Report& r) {
  return std::tie(r.kind, r.task, r.row, r.samples, r.host, r.devices, r.notes);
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

// Paths and users' files go as bytes, since they need not be UTF-8.
Json pack_bytes(const std::string& text) {
  return std::vector<unsigned char>(text.begin(), text.end());
}

std::string unpack_bytes(const Json& json) {
  const auto bytes = json.get<std::vector<unsigned char>>();
  return {bytes.begin(), bytes.end()};
}

}  // namespace

static void to_json(Json& json, const Pin& pin) { json = pack(pin); }
static void to_json(Json& json, const Screening& screening) { json = pack(screening); }
static void from_json(const Json& json, Pin& pin) { pin = unpack<Pin>(json); }
static void from_json(const Json& json, Screening& screening) {
  screening = unpack<Screening>(json);
}

std::string encode(const Assignment& assignment) {
  Json folders = Json::array();
  for (const auto& folder : assignment.kernel_folders) folders.push_back(pack_bytes(folder));
  Json manifests = Json::array();
  for (const auto& [path, text] : assignment.manifests) {
    manifests.push_back(Json::array({pack_bytes(path), pack_bytes(text)}));
  }
  return dump(Json::array({pack(assignment), folders, manifests}));
}

Assignment decode_assignment(const std::string& line) {
  const Json json = Json::parse(line);
  auto assignment = unpack<Assignment>(json.at(0));
  for (const Json& folder : json.at(1)) assignment.kernel_folders.push_back(unpack_bytes(folder));
  for (const Json& file : json.at(2)) {
    assignment.manifests.push_back({unpack_bytes(file.at(0)), unpack_bytes(file.at(1))});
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
