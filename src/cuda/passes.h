#pragma once

// Passes over the user's own entries, in double. Sums are taken in a fixed order, so they repeat.

#include "base/sides.h"
#include "cuda/entries.h"
#include "cuda/runtime.h"

namespace hannan::cuda {

/// An action that a strategy plays.
struct alignas(16) Play {
  std::size_t action;
  double probability;
};

/// What a pass finds for one action.
struct alignas(16) Totals {
  double value;
  double magnitude;
};

/// For each of `side`'s actions, the sum of the entries times the other side's probabilities, and
/// of their magnitudes. `plays` is on the device, and `out` has the totals first.
void expectations(const Entries& entries, Side side, std::span<const Play> plays,
                  DeviceArray<Totals>& out);

/// The same for the least entry, whose magnitude is 0, or NaN if any entry is not finite.
void minima(const Entries& entries, Side side, std::span<const Play> plays,
            DeviceArray<Totals>& out);

}  // namespace hannan::cuda
