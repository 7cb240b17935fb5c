#pragma once

#include "support/memory.h"
#include "support/team.h"
#include "support/threads.h"

namespace hannan {

/// What a job may use.
struct Resources {
  Threads threads;
  Team* team;
  const MemoryBudget* memory;
};

}  // namespace hannan
