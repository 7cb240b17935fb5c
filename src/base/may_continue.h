#pragma once

#include <cstddef>
#include <functional>

namespace hannan::inline base {

/// Is told about how many memory accesses each piece of work was worth. Once it has returned false
/// the job is stopping, and any call may return with its work undone.
using MayContinue = std::function<bool(std::size_t cost)>;

}  // namespace hannan::inline base
