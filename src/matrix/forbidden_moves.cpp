#include "matrix/forbidden_moves.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/vectors.h"

namespace hannan::matrix {
namespace {

// In powers of 2.
constexpr int marker_gap = 26;  ///< the inverse of its square is lost in rounding
constexpr int modest_gap = 10;

// In usual payoffs.
constexpr double marker_cap = 1e12;    ///< as good as infinite, and yet can be pivoted on
constexpr double value_reach = 4;      ///< a value is seldom further from 0
constexpr double threat_share = 1e-8;  ///< a lesser probability is there only to threaten

/// Calls `use` with each entry's biased binary exponent.
template <class Use>
void for_each_exponent(const MatrixView& payoffs, const Use& use) {
  std::visit(
      [&](const auto* entries) {
        for (const double entry : std::span(entries, payoffs.rows * payoffs.columns))
          use(std::bit_cast<std::uint64_t>(entry) << 1U >> 53U);
      },
      payoffs.entries);
}

double size_of(int exponent) { return std::ldexp(1.0, exponent - 1023); }

}  // namespace

EntrySizes::EntrySizes(const MatrixView& payoffs) {
  constexpr int exponents = 2048;
  std::array<bool, exponents> seen{};
  for_each_exponent(payoffs, [&](std::size_t exponent) { seen[exponent] = true; });
  int least = 0;
  int greatest = 0;
  int first_marker = exponents;
  for (int exponent = 1; exponent < exponents; ++exponent) {
    if (!seen[exponent]) continue;
    if (least == 0) least = greatest = exponent;
    if (exponent - greatest >= marker_gap) first_marker = exponent;
    if (exponent - greatest >= modest_gap && !modest && size_of(exponent) > everyday_size)
      modest = size_of(greatest + 1);
    greatest = exponent;
  }
  if (greatest - least < marker_gap) return;

  std::vector<std::size_t> up_to(exponents);
  for_each_exponent(payoffs, [&](std::size_t exponent) { ++up_to[exponent]; });
  up_to[0] = 0;
  std::partial_sum(up_to.begin(), up_to.end(), up_to.begin());
  const auto median_below = [&](int end) {
    return static_cast<int>(std::ranges::upper_bound(up_to, up_to[end - 1] / 2) - up_to.begin());
  };
  first_marker = std::min(first_marker, median_below(exponents) + marker_gap);
  if (first_marker > greatest) return;
  marker = size_of(first_marker);
  usual = size_of(median_below(first_marker) + 1);
}

std::vector<double> copy_of(const PayoffMatrix& matrix, const PerSide<Actions>& actions,
                            AffineScaling scaling) {
  const auto& [rows, columns] = actions;
  std::vector<double> entries(rows.size() * columns.size());
  matrix.block(rows, columns, scaling, entries.data(), columns.size());
  return entries;
}

std::vector<double> copy_of(const PayoffMatrix& matrix, AffineScaling scaling) {
  const auto [rows, columns] = matrix.shape();
  return copy_of(matrix, {all_actions(rows), all_actions(columns)}, scaling);
}

ForbiddenMoves::ForbiddenMoves(std::span<const double> entries, PerSide<std::size_t> shape,
                               const EntrySizes& sizes)
    : entries_(entries),
      usual_(sizes.usual),
      cap_(marker_cap * sizes.usual),
      moves_{std::vector<Move>(shape[row_side]), std::vector<Move>(shape[column_side])} {
  const double marker = sizes.marker.value_or(0);
  for (std::size_t k = 0; k < entries.size(); ++k) {
    if (std::abs(entries[k]) < marker) continue;
    const Side loser = entries[k] < 0 ? row_side : column_side;
    const PerSide<std::uint32_t> cell{static_cast<std::uint32_t>(k / shape[column_side]),
                                      static_cast<std::uint32_t>(k % shape[column_side])};
    moves_[loser][cell[loser]].threats.push_back(cell[other(loser)]);
    moves_[other(loser)][cell[other(loser)]].victims.push_back(cell[loser]);
  }
  decide_fates();
  for (const Side side : both_sides) {
    for (std::size_t action = 0; action < shape[side]; ++action) weigh(side, action);
  }
  for (const Side side : both_sides) {
    for (std::size_t action = 0; action < shape[side]; ++action) {
      Move& move = moves_[side][action];
      // Its threat's probability must not upset the margins of the markers that are kept.
      move.left_out = move.left_out && (all_left_out_ || move.loss > cap_);
      changed_ = changed_ || move.left_out || move.unit < 1;
      if (!move.left_out) kept_[side].push_back(action);
    }
  }
  for (const auto& moves : moves_) {
    if (std::ranges::count(moves, Fate::forbidden, &Move::fate) == std::ssize(moves))
      changed_ = false;
  }
}

double ForbiddenMoves::gain(Side side, std::size_t action, std::size_t reply) const {
  const std::size_t columns = moves_[column_side].size();
  return side == row_side ? entries_[action * columns + reply]
                          : -entries_[reply * columns + action];
}

// Retrograde analysis, as of won and lost positions.
void ForbiddenMoves::decide_fates() {
  PerSide<std::vector<std::size_t>> open_threats;
  std::vector<std::pair<Side, std::size_t>> allowed;
  for (const Side side : both_sides) {
    for (const Move& move : moves_[side]) {
      if (move.threats.empty()) allowed.emplace_back(side, open_threats[side].size());
      open_threats[side].push_back(move.threats.size());
    }
  }
  while (!allowed.empty()) {
    const auto [side, action] = allowed.back();
    allowed.pop_back();
    moves_[side][action].fate = Fate::allowed;
    for (const std::size_t reply : moves_[side][action].victims) {
      Move& victim = moves_[other(side)][reply];
      if (std::exchange(victim.fate, Fate::forbidden) == Fate::forbidden) continue;
      for (const std::size_t freed : victim.victims) {
        if (--open_threats[side][freed] == 0) allowed.emplace_back(side, freed);
      }
    }
  }
}

void ForbiddenMoves::weigh(Side side, std::size_t action) {
  Move& move = moves_[side][action];
  move.left_out = move.fate == Fate::forbidden;
  for (const auto* replies : {&move.threats, &move.victims}) {
    for (const std::size_t reply : *replies) {
      const Fate fate = moves_[other(side)][reply].fate;
      if (fate == Fate::forbidden) continue;
      const double marker = gain(side, action, reply);
      move.unit = std::min(move.unit, cap_ / std::abs(marker));
      if (marker > 0) move.left_out = false;
      if (fate != Fate::allowed || -marker <= move.loss) continue;
      move.loss = -marker;
      move.threat = reply;
    }
  }
  cyclic_ = cyclic_ || move.fate == Fate::open;
  all_left_out_ = all_left_out_ && (move.left_out || move.fate == Fate::allowed);
}

// A forbidden action that is itself a threat stays, and is mixed with one that pays a constant, so
// that its markers shrink alike. As that constant is better than the value, the other side must
// come out ahead where they offset each other, by a margin that outlasts rounding.
std::vector<double> ForbiddenMoves::smaller_game() const {
  const auto share = [](const Move& move) { return move.fate == Fate::forbidden ? move.unit : 1; };
  std::vector<double> column_shares;
  for (const std::size_t j : kept_[column_side])
    column_shares.push_back(share(moves_[column_side][j]));
  std::vector<double> entries;
  entries.reserve(kept_[row_side].size() * column_shares.size());
  for (const std::size_t i : kept_[row_side]) {
    const double row_share = share(moves_[row_side][i]);
    for (std::size_t k = 0; k < column_shares.size(); ++k) {
      const double entry = gain(row_side, i, kept_[column_side][k]) * row_share * column_shares[k];
      entries.push_back(std::clamp(entry, -cap_, cap_) +
                        (column_shares[k] - row_share) * value_reach * usual_);
    }
  }
  return entries;
}

Strategies ForbiddenMoves::expand(const Strategies& mixes, double value) const {
  Strategies strategies;
  for (const Side side : both_sides) {
    strategies[side].resize(moves_[side].size());
    for (std::size_t k = 0; k < kept_[side].size(); ++k) {
      const Move& move = moves_[side][kept_[side][k]];
      const double probability = mixes[side][k];
      const bool only_threatens = move.fate == Fate::forbidden || probability < threat_share;
      strategies[side][kept_[side][k]] = probability * (only_threatens ? move.unit : 1);
    }
  }
  for (const Side side : both_sides) deter(side, strategies, value);
  return strategies;
}

void ForbiddenMoves::deter(Side side, Strategies& strategies, double value) const {
  std::vector<double>& replies = strategies[other(side)];
  Actions support = all_actions(replies.size());
  std::erase_if(support, [&](std::size_t reply) { return replies[reply] == 0; });
  std::vector<double> needed(replies.size());
  for (std::size_t action = 0; action < moves_[side].size(); ++action) {
    const Move& move = moves_[side][action];
    if (!move.left_out) continue;
    double excess = -sign(side) * value;
    for (const std::size_t reply : support) excess += gain(side, action, reply) * replies[reply];
    needed[move.threat] = std::max(needed[move.threat], 1.01 * excess / move.loss);
  }
  add_multiple(replies, 1, needed);
}

}  // namespace hannan::matrix
