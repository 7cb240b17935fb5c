#pragma once

#include "cuda/entries.h"
#include "cuda/libraries.h"
#include "matrix/normal_equations.h"

namespace hannan::cuda {

/// As PayoffMatrix::normal_equations, by cuBLAS and cuSOLVER.
std::unique_ptr<matrix::NormalEquations> device_equations(const Libraries& libraries,
                                                          const Entries& entries,
                                                          const PerSide<Actions>& actions,
                                                          Side factorised,
                                                          matrix::MayContinue may_continue);

/// As PayoffMatrix::factorisation_cost.
double device_factorisation_cost(std::size_t factorised, std::size_t others);

}  // namespace hannan::cuda
