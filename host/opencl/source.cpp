#include "opencl/source.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>

#include "model/errors.hpp"
#include "model/files.hpp"
#include "model/text.hpp"

namespace clbench::opencl {
namespace {

using Folders = std::vector<std::filesystem::path>;

std::string read_kernel_file(const std::string& name, const Folders& folders) {
  for (const auto& folder : folders) {
    if (auto text = read_file(folder / name)) return *std::move(text);
  }
  throw RowError(Status::error,
                 "cannot find the kernel file " + name + "; name its folder with --kernels");
}

/// The file that `line` includes, or nothing.
std::string included_file(std::string_view line) {
  const auto pieces = split(line, '"');
  return pieces.size() >= 2 && pieces[0] == "#include" ? pieces[1] : std::string();
}

void expand(const std::string& name, const Folders& folders, std::set<std::string>& seen,
            std::string& out) {
  if (!seen.insert(name).second) return;
  std::istringstream lines(read_kernel_file(name, folders));
  out += fmt::format("#line 1 \"{}\"\n", name);
  std::string line;
  for (int number = 1; std::getline(lines, line); ++number) {
    if (const std::string included = included_file(line); !included.empty()) {
      expand(included, folders, seen, out);
      line = fmt::format("#line {} \"{}\"", number + 1, name);
    }
    out.append(line).push_back('\n');
  }
}

}  // namespace

std::string load_source(const std::string& name, const Folders& folders) {
  std::set<std::string> seen;
  std::string source;
  expand(name, folders, seen, source);
  return source;
}

std::string build_options(const Params& params) {
  std::string options = "-cl-std=CL1.2";
  for (const auto& [name, value] : params) options += fmt::format(" -D{}={}", name, value);
  return options;
}

}  // namespace clbench::opencl
