#include "base/memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

#include "base/numbers.h"

namespace hannan::inline base {
namespace {

namespace fs = std::filesystem;

/// The tightest memory limit of the process's cgroups, version 1 or 2, and of their ancestors.
double cgroup_limit(const fs::path& root) {
  double limit = infinity;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    const char* name = unified ? "memory.max" : "memory.limit_in_bytes";
    fs::path folder = root / (unified ? "sys/fs/cgroup" : "sys/fs/cgroup/memory");
    // The cgroup's path starts with "/", which stands for the top of the hierarchy.
    for (const fs::path& part : fs::path(line.substr(line.find(':', line.find(':') + 1) + 1))) {
      folder /= part.relative_path();
      if (double bytes = 0; std::ifstream(folder / name) >> bytes) limit = std::min(limit, bytes);
    }
  }
  return limit;
}

}  // namespace

double memory_left(const fs::path& root) {
  const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
  double mapped = 0;
  double resident = 0;
  double shared = 0;
  std::ifstream(root / "proc/self/statm") >> mapped >> resident >> shared;
  rlimit data{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_DATA, &data);
  const double limit = std::min({page * static_cast<double>(sysconf(_SC_PHYS_PAGES)),
                                 cgroup_limit(root), static_cast<double>(data.rlim_cur)});
  return std::max(0.0, limit - page * (resident - shared));
}

}  // namespace hannan::inline base
