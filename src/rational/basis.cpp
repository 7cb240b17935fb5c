#include "rational/basis.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace hannan::rational {
namespace {

constexpr std::size_t border = std::numeric_limits<std::size_t>::max();

Actions with_border(Actions actions) {
  actions.insert(actions.begin(), border);
  return actions;
}

}  // namespace

Basis::Basis(const IntegerGame& game, const PerSide<Candidates>& candidates, bool whole,
             RunControl& run)
    : game_(game), factors_(next_prime(), candidates[column_side].actions.size() + 1) {
  const std::size_t cells = candidates[0].actions.size() * candidates[1].actions.size();
  const std::size_t variables = game.actions(row_side) + game.actions(column_side);
  memory_.take_bytes(
      static_cast<double>(32 * cells + 96 * variables));  // factors, lists and points
  while (!choose(candidates, whole, run))                 // the prime divides a determinant
    factors_ = ModularLu(next_prime(factors_.prime()), candidates[column_side].actions.size() + 1);
  factors_.finish();
  for (const Side side : both_sides) {
    std::erase(members_[side] = lines_[side], border);
    std::vector<Side> deciders(game.actions(side), other(side));
    for (const std::size_t action : members_[side]) deciders[action] = side;
    for (std::size_t k = 0; k < deciders.size(); ++k) decided_[deciders[k]].push_back({side, k});
    for (const std::size_t reply : lines_[other(side)]) {
      equations_[side].add_row(lines_[side].size(), [&](std::size_t k) -> const Integer& {
        return side == row_side ? bordered_entry(lines_[side][k], reply)
                                : bordered_entry(reply, lines_[side][k]);
      });
      const std::size_t digits = equations_[side].rows.back().capacity();
      memory_.take_bytes(8 * static_cast<double>(digits));
      run.count(20 * digits);
    }
  }
}

const Integer& Basis::bordered_entry(std::size_t row, std::size_t column) const {
  if (row == border) return column == border ? zero_ : game_.scale(column_side, column);
  return column == border ? game_.scale(row_side, row) : game_.entry(row_side, row, column);
}

bool Basis::choose(const PerSide<Candidates>& candidates, bool whole, RunControl& run) {
  const Actions rows = with_border(candidates[row_side].actions);
  const Actions columns = with_border(candidates[column_side].actions);
  const std::size_t wanted_rows = candidates[row_side].wanted + 1;
  const std::size_t wanted_columns = candidates[column_side].wanted + 1;
  std::size_t columns_missing = wanted_columns;
  lines_ = {};
  Residues residues(columns.size());
  for (std::size_t i = 0; i < rows.size() && (i < wanted_rows || columns_missing > 0); ++i) {
    for (std::size_t j = 0; j < columns.size(); ++j)
      residues[j] = factors_.residue(bordered_entry(rows[i], columns[j]));
    run.count(columns.size() * (lines_[row_side].size() + 50));
    const auto taken =
        factors_.add_row(residues, i < wanted_rows ? columns.size() : wanted_columns);
    if (!taken) continue;
    lines_[row_side].push_back(rows[i]);
    lines_[column_side].push_back(columns[*taken]);
    if (*taken < wanted_columns) --columns_missing;
  }
  return whole ? columns_missing == 0 : std::ranges::count(lines_[column_side], border) > 0;
}

// A reply's slack is sign * (weighted sum - its scale * value). The unknowns are the members'
// weights and, at the border, minus the value.
Integers Basis::right_side(const Point& point, RunControl& run) const {
  const Side side = point.side;
  const Integers& weights = point.variables[side];
  Integers right;
  for (const std::size_t reply : lines_[other(side)]) {
    if (reply == border) {
      right.push_back(point.total);
      for (std::size_t action = 0; action < weights.size(); ++action)
        right.back() -= weights[action] * game_.scale(side, action);
    } else {
      right.emplace_back(static_cast<int>(sign(side)) * point.variables[other(side)][reply] -
                         game_.weighted_sum(side, weights, reply, run));
    }
  }
  return right;
}

void Basis::fill_in(Point& point, Fractions& solution, RunControl& run) const {
  const Side side = point.side;
  point.denominator = solution.denominator;
  point.total *= point.denominator;
  for (Integers& variables : point.variables) {
    for (Integer& variable : variables) {
      if (variable != 0) variable *= point.denominator;
    }
  }
  Integers& weights = point.variables[side];
  for (std::size_t k = 0; const std::size_t action : lines_[side])
    (action == border ? point.value : weights[action]) = std::move(solution.numerators[k++]);
  point.value = -point.value;
  for (const auto [owner, reply] : decided_[side]) {
    if (owner == side) continue;
    point[{owner, reply}] =
        static_cast<int>(sign(side)) *
        (game_.weighted_sum(side, weights, reply, run) - game_.scale(owner, reply) * point.value);
  }
}

void Basis::complete(std::vector<Point>& points, const Threads& threads, RunControl& run) const {
  // By Cramer's rule, each variable is about as long as the determinant and an entry or two. The
  // lifting, and later the answer as text, take about five times as much for each unknown.
  const auto& [rows, columns] = equations_;
  const std::size_t size = rows.rows.size();
  const std::size_t length =
      std::min(rows.determinant_bits, columns.determinant_bits) / 64 + 3 * game_.memory().longest();
  const std::size_t parts = threads.parts_for(rows.digits * size);
  if (parts > 1) memory_.forget_trial();
  std::vector<Fractions> solutions(points.size());
  run.standing.total = points.size();
  run.standing.unit = "linear systems";
  run.for_each(parts, 1, [&](std::size_t k, RunControl& own) {
    MemoryLedger(memory_).take_integers(5 * size * points.size(), length);
    const Side side = points[k].side;
    solutions[k] =
        solve_by_lifting(equations_[side], factors_, side, right_side(points[k], own), own);
  });
  if (const auto reason = run.stop_reason()) throw Stopped{*reason};
  const std::size_t variables = game_.actions(row_side) + game_.actions(column_side);
  memory_.take_integers((variables + 5 * size) * points.size(), length);
  for (std::size_t k = 0; k < points.size(); ++k) fill_in(points[k], solutions[k], run);
}

}  // namespace hannan::rational
