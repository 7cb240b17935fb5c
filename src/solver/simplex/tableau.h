#pragma once

// The game is a pair of linear programs, each the dual of the other:
//
//   minimise v  such that  r = v - Ay >= 0,   sum y = 1,  y >= 0
//   maximise v  such that  s = A'x - v >= 0,  sum x = 1,  x >= 0
//
// A basis is a support for each player, both of one size, on which the slacks r and s are 0.
// Tucker's tableau holds both programs: the values of its rows are the basic r and y, and those of
// its columns the basic s and x. The basis is optimal when no value on either side is negative.

#include "kernels/pivoting.h"
#include "solver/context.h"
#include "solver/simplex/exchange_table.h"
#include "solver/simplex/real.h"

namespace hannan::solver {

struct Action {
  Side side;
  std::size_t index;
  auto operator<=>(const Action&) const = default;
};

/// A row or column of a tableau. Labelled with an action of its own side, its value is that
/// action's slack. Labelled with one of the other side, which is in the support, its value is a
/// probability.
struct Line {
  Action label;
  double max_norm;  ///< the largest magnitude of the action's entries, and at least 1
};

/// The numbers of an optimal tableau, kept so that the next solve need not build it again.
struct Basis {
  AffineScaling scaling;
  PerSide<std::vector<Line>> lines;
  PerSide<std::vector<double>> values;
  std::size_t stride;
  Buffer<double> entries;
};

/// The tableau of the game restricted to a working set of actions, each of which labels one line.
template <class Real>
class Tableau {
 public:
  /// Starts at the pure strategies that play each side's first action.
  Tableau(const Context& context, AffineScaling scaling, const PerSide<Actions>& actions);
  /// These lines of a basis, which must include its support's, for a game with the same entries.
  Tableau(const Context& context, const Basis& basis, const PerSide<Actions>& lines);

  /// Moves the numbers out. Null for a tableau of Quad.
  std::shared_ptr<const Basis> release() &&;

  [[nodiscard]] AffineScaling scaling() const { return scaling_; }
  [[nodiscard]] std::size_t size(Side side) const { return table_.size(side); }
  [[nodiscard]] Action label(Side side, std::size_t line) const { return lines_[side][line].label; }
  [[nodiscard]] bool in_support(Side side, std::size_t line) const {
    return label(side, line).side != side;
  }
  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] const Equilibration& equilibration() const { return context_.equilibration; }
  /// Multiplies this line's value, and its entries, into those of the equilibrated game.
  [[nodiscard]] double factor(Side side, std::size_t line) const {
    const double unit = equilibration().of(label(side, line).side, label(side, line).index);
    return in_support(side, line) ? unit : 1 / unit;
  }
  [[nodiscard]] kernels::Bounded<Real> values(Side side) const {
    return {values_[side].data(), tolerances_[side].data(), size(side)};
  }
  [[nodiscard]] std::size_t support_size() const;
  [[nodiscard]] Strategies strategies() const;

  /// Lets each value be negative by as much as moves a payoff by `tolerance`.
  void set_tolerance(double tolerance);

  /// Valid until the next read on that side.
  const Real* read_line(Side side, std::size_t line);
  /// Exchanges the labels of the lines last read on each side.
  void pivot();

  /// In the units of a pass.
  [[nodiscard]] std::size_t pivot_cost() const {
    return tuning::pivot_cost(size(row_side), size(column_side)) *
           (is_quad<Real> ? tuning::quad_cost : 1);
  }

  void combine_lines(Side side, const Real* coefficients, std::size_t count, Real* out,
                     std::size_t out_stride) {
    table_.combine_lines(side, coefficients, count, out, out_stride);
  }

  /// Adds actions to the working set. `slacks` holds what each action of the game would lose
  /// against strategies().
  void add(const PerSide<Actions>& added, const PerSide<std::vector<double>>& slacks);

  /// Adds lines whose values are sums of the variables that these actions label on the other side,
  /// or did at first. Each has a coefficient for every variable, and then a constant.
  void add_sums(Side side, const std::vector<Line>& added, const std::vector<Action>& variables,
                const double* sums);
  /// The values of this side's lines with these labels, or 0 for a label that is on the other.
  [[nodiscard]] std::vector<double> values_of(Side side, const std::vector<Action>& labels) const;

  /// One step of iterative refinement, from the slacks measured against `played`.
  void refine(const Strategies& played, const PerSide<std::vector<double>>& slacks);

 private:
  /// Sets each row's norm and raises each column's.
  void read_block(std::span<const std::size_t> rows, std::span<const std::size_t> columns,
                  PerSide<double*> norms, double* out) const;
  void add_lines(Side side, const Actions& added, const std::vector<double>& slacks);
  /// Where each of these labels is.
  [[nodiscard]] std::vector<std::pair<Side, std::size_t>> places_of(
      const std::vector<Action>& labels) const;
  void make_room(PerSide<std::size_t> needed);
  void fit_vectors();
  [[nodiscard]] Real tolerance_of(Side side, std::size_t line) const;

  const Context& context_;
  AffineScaling scaling_;
  ExchangeTable<Real> table_;
  double tolerance_ = 0;
  PerSide<std::vector<Line>> lines_;
  PerSide<std::vector<Real>> values_;
  PerSide<std::vector<Real>> tolerances_;
  PerSide<std::vector<Real>> last_line_;
  PerSide<std::size_t> last_read_{};
};

/// Carries a vector of one side's values through the pivot on its line `at`.
/// `crossing` is the pivot's line on the other side.
template <class Real>
void carry_through_pivot(Real* values, std::size_t count, std::size_t at, const Real* crossing) {
  const Real step = values[at] / crossing[at];
  kernels::subtract_multiple(values, step, crossing, count);
  values[at] = step;
}

}  // namespace hannan::solver
