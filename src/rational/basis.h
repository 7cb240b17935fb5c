#pragma once

#include <vector>

#include "base/threads.h"
#include "rational/lifting.h"

namespace hannan::rational {

struct Variable {
  Side owner;
  std::size_t action;
};

/// One side's variables, over one denominator: a weight for each of its own actions, and for each
/// of the other's a slack, by which that reply misses being the best.
struct Point {
  /// All the variables are 0.
  Point(const IntegerGame& game, Side own, int sum = 0)
      : side(own),
        variables{Integers(game.actions(row_side)), Integers(game.actions(column_side))},
        total(sum) {}
  Integer& operator[](Variable which) { return variables[which.owner][which.action]; }
  const Integer& operator[](Variable which) const { return variables[which.owner][which.action]; }

  Side side;
  PerSide<Integers> variables;
  Integer total;  ///< of the probabilities
  Integer value;
  Integer denominator = 1;
};

/// Actions from which to choose a basis, in order of preference. The first `wanted` are taken if
/// they are independent, and the others only as partners for those.
struct Candidates {
  Actions actions;
  std::size_t wanted = 0;
};

/// As many rows as columns, such that one mix of each makes all of the other's pay alike.
class Basis {
 public:
  /// If `whole`, the candidates are known to be a basis.
  Basis(const IntegerGame& game, const PerSide<Candidates>& candidates, bool whole,
        RunControl& run);

  [[nodiscard]] const PerSide<Actions>& members() const { return members_; }
  /// What the basis decides of a point of `side`: its members' weights and the others' slacks.
  [[nodiscard]] const std::vector<Variable>& decided(Side side) const { return decided_[side]; }

  /// Takes points with whole numbers for the total and the variables that the basis does not
  /// decide, and 0 for those it does, and fills those in.
  void complete(std::vector<Point>& points, const Threads& threads, RunControl& run) const;

 private:
  bool choose(const PerSide<Candidates>& candidates, bool whole, RunControl& run);
  [[nodiscard]] const Integer& bordered_entry(std::size_t row, std::size_t column) const;
  [[nodiscard]] Integers right_side(const Point& point, RunControl& run) const;
  void fill_in(Point& point, Fractions& solution, RunControl& run) const;

  const IntegerGame& game_;
  mutable MemoryLedger memory_ = game_.memory();  ///< counts the points that it completes too
  Integer zero_;
  ModularLu factors_;
  /// The members and a border, which stands for the value and the total, in the factors' order.
  PerSide<Actions> lines_;
  PerSide<Actions> members_;
  PerSide<std::vector<Variable>> decided_;
  PerSide<DigitMatrix> equations_;
};

}  // namespace hannan::rational
