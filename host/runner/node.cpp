#include "runner/node.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <filesystem>

namespace clbench {

std::optional<int> local_rank(const Environment& environment) {
  // Slurm's comes last: mpirun inside a Slurm job passes one value of it to every rank.
  for (const char* name :
       {"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "MV2_COMM_WORLD_LOCAL_RANK",
        "PALS_LOCAL_RANKID", "FLUX_TASK_LOCAL_ID", "SLURM_LOCALID"}) {
    const auto found = environment.find(name);
    if (found == environment.end()) continue;
    const std::string& text = found->second;
    int rank = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), rank).ec == std::errc{})
      return rank;
  }
  return std::nullopt;
}

NodeLock::NodeLock(const Interrupts& interrupts, const std::function<void()>& on_wait) {
  std::error_code no_folder;
  const auto path = std::filesystem::temp_directory_path(no_folder) / "clbench.lock";
  if (no_folder) return;
  // In a shared folder, Linux refuses O_CREAT on another user's file even if it exists.
  constexpr int kFlags = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
  fd_ = open(path.c_str(), kFlags);
  if (fd_ < 0) {
    fd_ = open(path.c_str(), kFlags | O_CREAT, 0644);
    if (fd_ < 0) return;
    fchmod(fd_, 0644);
  }
  for (bool told = false; flock(fd_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; told = true) {
    if (!told) on_wait();
    static_cast<void>(interrupts.wait(-1, 0.2));
  }
}

NodeLock::~NodeLock() {
  if (fd_ >= 0) close(fd_);
}

}  // namespace clbench
