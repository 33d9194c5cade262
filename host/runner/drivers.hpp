#pragma once

#include <string>
#include <vector>

#include "model/device.hpp"
#include "runner/environment.hpp"
#include "runner/interrupts.hpp"

namespace clbench {

/// An OpenCL driver, as it is registered with the loader.
struct Driver {
  std::string library;
  std::string origin;  ///< The ICD file or the variable that names it.
};

/// The drivers in /etc/OpenCL/vendors or OCL_ICD_VENDORS, then those in OCL_ICD_FILENAMES. The
/// latter count under any loader, although some ignore that variable.
std::vector<Driver> registered_drivers(const Environment& environment);

struct FoundDevice {
  DeviceInfo info;
  std::string library;    ///< Its driver; empty if the loader finds it unaided.
  std::size_t index = 0;  ///< Among that driver's devices.
};

struct Inventory {
  std::vector<FoundDevice> devices;
  std::vector<std::string> notes;  ///< Drivers that failed or offered nothing.
};

/// Asks each driver for its devices, in a worker of its own.
Inventory find_devices(double timeout_s, const Interrupts& interrupts);

/// Gives each device its id, and marks a card's later appearances as aliases of its first.
void assign_identities(std::vector<FoundDevice>& devices);

}  // namespace clbench
