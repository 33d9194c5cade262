#include "runner/drivers.hpp"

#include <algorithm>
#include <filesystem>

#include "model/files.hpp"
#include "model/text.hpp"
#include "runner/worker_process.hpp"

namespace clbench {
namespace {
namespace fs = std::filesystem;

std::string variable(const Environment& environment, const std::string& name,
                     const std::string& fallback = {}) {
  const auto found = environment.find(name);
  return found == environment.end() || found->second.empty() ? fallback : found->second;
}

Driver from_icd_file(const fs::path& file) {
  const auto lines = split(read_file(file).value_or(""), '\n');
  return {lines.empty() ? std::string() : lines.front(), file};
}

std::vector<Driver> vendor_drivers(const Environment& environment) {
  const fs::path usual = variable(environment, "OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
  const fs::path chosen = variable(environment, "OCL_ICD_VENDORS", usual);
  std::error_code ignored;
  if (chosen.extension() == ".icd") {
    const bool in_usual = !chosen.has_parent_path() && fs::exists(usual / chosen, ignored);
    return {from_icd_file(in_usual ? usual / chosen : chosen)};
  }
  if (chosen.filename().string().find(".so") != std::string::npos) {
    return {{chosen, "OCL_ICD_VENDORS"}};
  }
  std::vector<Driver> drivers;
  for (const auto& entry : fs::directory_iterator(chosen, ignored)) {
    if (entry.path().extension() == ".icd") drivers.push_back(from_icd_file(entry.path()));
  }
  std::ranges::sort(drivers, {}, &Driver::origin);
  return drivers;
}

/// One library goes by several names: libpocl.so.2, libpocl.so.2.12.0, or a path to either.
bool same_library(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  if (a.has_parent_path() && b.has_parent_path()) return a == b || fs::equivalent(a, b, ignored);
  const auto stem = [](const std::string& name) { return name.substr(0, name.find(".so")); };
  return stem(a.filename()) == stem(b.filename());
}

void ask_driver(const Driver& driver, double timeout_s, const Interrupts& interrupts,
                Inventory& inventory) {
  const std::string prefix =
      driver.origin.empty() ? "" : driver.library + " (" + driver.origin + "): ";
  try {
    WorkerProcess worker({.discover = true, .options = {.timeout_s = timeout_s}},
                         device_worker_environment(driver.library), interrupts);
    const Report report = worker.receive();
    for (const auto& note : report.notes) inventory.notes.push_back(prefix + note);
    for (std::size_t index = 0; index < report.devices.size(); ++index) {
      inventory.devices.push_back({report.devices[index], driver.library, index});
    }
  } catch (const WorkerFailure& failure) {
    inventory.notes.push_back(prefix + "could not list its devices: " + failure.what());
  }
}

/// Within one platform, two entries are two devices whatever they report.
bool same_card(const FoundDevice& first, const FoundDevice& second) {
  const DeviceInfo& a = first.info;
  const DeviceInfo& b = second.info;
  if (first.library == second.library && a.platform == b.platform) return false;
  return (!a.uuid.empty() && a.uuid == b.uuid) ||
         (!a.pci_address.empty() && a.pci_address == b.pci_address);
}

}  // namespace

std::vector<Driver> registered_drivers(const Environment& environment) {
  std::vector<Driver> all = vendor_drivers(environment);
  for (const auto& library : split(variable(environment, "OCL_ICD_FILENAMES"), ':')) {
    all.push_back({library, "OCL_ICD_FILENAMES"});
  }
  std::vector<Driver> distinct;
  for (const Driver& driver : all) {
    const auto same = [&](const Driver& other) {
      return same_library(other.library, driver.library);
    };
    if (!driver.library.empty() && std::ranges::none_of(distinct, same)) distinct.push_back(driver);
  }
  return distinct;
}

Inventory find_devices(double timeout_s, const Interrupts& interrupts) {
  auto drivers = registered_drivers(current_environment());
  // The loader may know of places that are not searched here.
  if (drivers.empty()) drivers.emplace_back();
  Inventory inventory;
  for (const Driver& driver : drivers) ask_driver(driver, timeout_s, interrupts, inventory);
  assign_identities(inventory.devices);
  return inventory;
}

void assign_identities(std::vector<FoundDevice>& devices) {
  std::map<std::string, int> namesakes;
  for (auto device = devices.begin(); device != devices.end(); ++device) {
    const std::string stem = slug(device->info.name);
    device->info.id = stem + '-' + std::to_string(namesakes[stem]++);
    const auto first = std::find_if(devices.begin(), device, [&](const FoundDevice& other) {
      return same_card(other, *device);
    });
    if (first != device) device->info.alias_of = first->info.id;
  }
}

}  // namespace clbench
