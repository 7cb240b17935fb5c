#pragma once

#include <string>

#include "hannan/exact.h"
#include "hannan/max_entropy.h"

namespace hannan::cli {

/// The value, the bounds, the status and the strategies.
std::string format_summary(const Solution& solution);

/// What each kind of solution adds to the usual summary.
inline std::string format_details(const Solution& /*solution*/) { return ""; }
std::string format_details(const ExactSolution& solution);
std::string format_details(const MaxEntropySolution& solution);

}  // namespace hannan::cli
