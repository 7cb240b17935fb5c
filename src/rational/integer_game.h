#pragma once

#include <cstddef>
#include <vector>

#include "base/run_control.h"
#include "base/sides.h"
#include "hannan/read.h"
#include "rational/memory_ledger.h"
#include "rational/rational.h"

namespace hannan::rational {

/// Numbers over one positive denominator, which spares a gcd at every operation.
struct Fractions {
  Integers numerators;
  Integer denominator = 1;
};

/// A game whose rows are each over one denominator, with the row player maximising. One denominator
/// for the whole game could be as long as all its entries together.
class IntegerGame {
 public:
  /// Throws InputError naming the place of an entry that cannot be read.
  IntegerGame(const Game& game, bool minimize, const MemoryLedger& memory, RunControl& run);
  /// The entries are finite, and are taken for the binary fractions that they are.
  IntegerGame(const MatrixView& payoffs, const MemoryLedger& memory, RunControl& run);

  /// For a later step: the game is counted in it.
  [[nodiscard]] MemoryLedger memory() const { return memory_; }
  [[nodiscard]] std::size_t actions(Side side) const {
    return side == row_side ? rows_.size() : rows_[0].numerators.size();
  }
  [[nodiscard]] const Fractions& row(std::size_t index) const { return rows_[index]; }
  /// The numerator where an action of `side` meets the other's reply.
  [[nodiscard]] const Integer& entry(Side side, std::size_t action, std::size_t reply) const {
    return side == row_side ? rows_[action].numerators[reply] : rows_[reply].numerators[action];
  }
  /// An entry's denominator is the product of its two actions' scales. A probability divided by its
  /// action's scale is called a weight.
  [[nodiscard]] const Integer& scale(Side side, std::size_t action) const {
    return side == row_side ? rows_[action].denominator : one_;
  }

  /// The sum of each weight times its action's numerator against `reply`.
  [[nodiscard]] Integer weighted_sum(Side side, const Integers& weights, std::size_t reply,
                                     RunControl& run) const;
  /// The row player's gain when a strategy, scaled to sum to 1, meets its best reply.
  [[nodiscard]] Rational guarantee(Side side, std::vector<Rational> strategy,
                                   RunControl& run) const;

 private:
  /// Calls read(row, column, number) for each entry.
  template <class Read>
  void read_rows(const MatrixView& shape, RunControl& run, const Read& read);

  MemoryLedger memory_;
  std::vector<Fractions> rows_;
  Integer one_ = 1;
};

}  // namespace hannan::rational
