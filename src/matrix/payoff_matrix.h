#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/may_continue.h"
#include "base/resources.h"
#include "base/sides.h"
#include "hannan/matrix.h"
#include "kernels/dense.h"
#include "matrix/normal_equations.h"
#include "matrix/self_play.h"

namespace hannan::matrix {

/// The units the solver works in: an entry is read as entry * scale - shift. The scale is a power
/// of two, so reading rounds at most once.
struct AffineScaling {
  double scale = 1;
  double shift = 0;
};

/// What one scan of the matrix shows.
struct MatrixStats {
  double least = 0;
  double greatest = 0;
  /// Each side's action with the best worst case, and the row player's gain in that case.
  PerSide<std::size_t> safest{};
  PerSide<double> security{};
  /// The size of a usual entry, for a matrix in which a sample would find only zeros.
  double typical_entry = 0;
};

/// For each action, the row player's expected gain when it meets the other side's strategy, and the
/// expected magnitude of that gain, which bounds the rounding error.
struct Payoffs {
  /// Sets all to 0.
  void reset(PerSide<std::size_t> shape);
  [[nodiscard]] kernels::Sums from(Side side, std::size_t action) {
    return {gains[side].data() + action, magnitudes[side].data() + action};
  }
  /// Threads each keep sums for every column, one lot after another. This adds them up.
  void fold_columns(std::size_t columns);

  PerSide<std::vector<double>> gains;
  PerSide<std::vector<double>> magnitudes;
};

/// From each row's least entry and each column's greatest.
MatrixStats stats_of(std::span<const double> row_minima, std::span<const double> column_maxima);

/// Throws InputError for the entry at this place, counted from 0.
[[noreturn]] void refuse_payoff(std::size_t row, std::size_t column, double entry);

struct SparseEntry {
  PerSide<std::uint32_t> actions;
  double value;
};
using SparseEntries = std::vector<SparseEntry>;

class DenseMatrix;

/// All that the solver may ask of a game in which the row player maximises.
class PayoffMatrix {
 public:
  virtual ~PayoffMatrix() = default;
  [[nodiscard]] virtual PerSide<std::size_t> shape() const = 0;
  /// Null unless all the entries lie in this process's memory.
  [[nodiscard]] virtual const DenseMatrix* dense() const { return nullptr; }
  /// About how many consecutive reads of memory take as long as both products.
  [[nodiscard]] virtual std::size_t pass_cost() const { return shape()[0] * shape()[1]; }
  /// The same for strategies that each play only so many actions.
  [[nodiscard]] virtual std::size_t pricing_cost(std::size_t /*support*/) const {
    return pass_cost();
  }
  /// Throws InputError naming an entry that is not finite.
  [[nodiscard]] virtual MatrixStats stats() const = 0;
  /// Writes the entries at these rows and columns, `stride` apart from row to row.
  virtual void block(std::span<const std::size_t> rows, std::span<const std::size_t> columns,
                     AffineScaling scaling, double* out, std::size_t stride) const = 0;
  /// Both products, in double from the user's own entries.
  virtual void products(const Strategies& strategies, AffineScaling scaling,
                        Payoffs& out) const = 0;
  /// Self-play from strategies in inverse proportion to the units. Each side starts with
  /// `first_regret` in all: from none, it would leap to whichever few actions lead by a hair.
  [[nodiscard]] virtual std::unique_ptr<SelfPlay> self_play(AffineScaling scaling,
                                                            const ActionUnits& units,
                                                            float first_regret,
                                                            const MemoryBudget& budget) const = 0;

  [[nodiscard]] virtual double stored_entries() const {
    return static_cast<double>(shape()[0]) * static_cast<double>(shape()[1]);
  }
  /// If most entries are one number, how far each of the others lies above it, in the scaling.
  /// Nothing unless `few_enough` accepts their count, or if the kind of matrix cannot tell.
  [[nodiscard]] virtual std::optional<SparseEntries> sparse_entries(
      AffineScaling /*scaling*/, const std::function<bool(double)>& /*few_enough*/) const {
    return std::nullopt;
  }

  /// The game between these actions, each side's in rising order. Throws NoRoom.
  [[nodiscard]] virtual std::unique_ptr<NormalEquations> normal_equations(
      const PerSide<Actions>& actions, Side factorised, AffineScaling scaling,
      const Resources& resources, const MayContinue& may_continue) const;
  /// Of one NormalEquations::factorise with so many actions a side, in the units of pass_cost().
  [[nodiscard]] virtual double factorisation_cost(std::size_t factorised, std::size_t others) const;
};

/// How the user's game is turned for the solver, which reads memory along rows and has the row
/// player maximise. Where the user's game differs, the players trade places and the sign changes.
struct Orientation {
  /// Throws InputError if a player has no action.
  Orientation(std::size_t rows, std::size_t columns, Order order, bool minimize);

  /// The user's strategies as the solver's. Actions that they do not reach get 0.
  [[nodiscard]] Strategies turned(const std::vector<double>& x, const std::vector<double>& y) const;

  PerSide<std::size_t> shape;
  Side users_row_side;
  double users_sign;
};

}  // namespace hannan::matrix
