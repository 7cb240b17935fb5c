#pragma once

#include <memory>

#include "cuda/entries.h"
#include "matrix/self_play.h"

namespace hannan::cuda {

/// As PayoffMatrix::self_play, on a 16-bit copy of the entries.
std::unique_ptr<matrix::SelfPlay> device_self_play(const Entries& entries,
                                                   const matrix::ActionUnits& units,
                                                   float first_regret);

}  // namespace hannan::cuda
