#pragma once

namespace clbench {

// The commands `devices` and `suites`. They return the exit status.

int list_devices(bool json, double timeout_s);
int list_suites(bool json);

}  // namespace clbench
