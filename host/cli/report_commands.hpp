#pragma once

#include "cli/action.hpp"

namespace CLI {
class App;
}

namespace clbench {

/// Adds show, explain, compare, export and report. The one that is chosen sets `action`.
void add_report_commands(CLI::App& app, Action& action);

}  // namespace clbench
