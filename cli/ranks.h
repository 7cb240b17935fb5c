#pragma once

#include <functional>

#include "arguments.h"
#include "hannan/cluster.h"

namespace hannan::cli {

/// Runs the job with the ranks that mpirun started, or with null if this process is alone.
/// An error on any rank ends them all.
ExitStatus with_ranks(const std::function<ExitStatus(Cluster*)>& job);

}  // namespace hannan::cli
