#include "matrix/forbidden_moves.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace hannan::matrix {
namespace {

// In powers of 2.
constexpr int marker_gap = 26;  ///< the inverse of its square is lost in rounding
constexpr int modest_gap = 10;
constexpr int lesser_gap = 8;  ///< self-play is slow beside such entries

constexpr int least_size = 4;    ///< of an entry that bounds a probability
constexpr int safe_depth = 7;    ///< an action that may be this likely is an ordinary one
constexpr int shrunk_size = 23;  ///< each solve gains about five digits of the value
constexpr int free_depth = 33;   ///< a threat this unlikely costs less than the usual tol
constexpr int capped_size = 40;  ///< on a cycle: as good as infinite, and yet can be pivoted on
constexpr int lost_depth = 46;   ///< a probability that is lost among the margins of the rest

constexpr double threat_share = 1e-9;  ///< on a cycle, a lesser probability is only a threat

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

EntrySizes::EntrySizes(const MatrixView& payoffs, bool lesser_markers) {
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
  if (greatest - least < (lesser_markers ? lesser_gap : marker_gap)) return;

  std::vector<std::size_t> up_to(exponents);
  for_each_exponent(payoffs, [&](std::size_t exponent) { ++up_to[exponent]; });
  up_to[0] = 0;
  std::partial_sum(up_to.begin(), up_to.end(), up_to.begin());
  const auto median_below = [&](int end) {
    return static_cast<int>(std::ranges::upper_bound(up_to, up_to[end - 1] / 2) - up_to.begin());
  };
  const int median = median_below(exponents);
  first_marker = std::min(first_marker, median + marker_gap);
  for (int exponent = median + lesser_gap; lesser_markers && exponent < first_marker; ++exponent) {
    if (up_to[exponent - 1] == up_to[exponent - lesser_gap]) first_marker = exponent;
  }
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

bool ForbiddenMoves::Move::is_on_cycle() const { return most_depth - least_depth > shrunk_size; }

double ForbiddenMoves::Move::share() const {
  return std::ldexp(1.0, std::min(0, shrunk_size - least_depth));
}

ForbiddenMoves::ForbiddenMoves(std::span<const double> entries, PerSide<std::size_t> shape,
                               double usual)
    : entries_(entries),
      usual_(usual),
      moves_{std::vector<Move>(shape[row_side]), std::vector<Move>(shape[column_side])} {
  const double marker = std::ldexp(usual, least_size);
  std::size_t markers = 1;
  for (std::size_t k = 0; k < entries.size(); ++k) {
    if (std::abs(entries[k]) < marker) continue;
    const Side loser = entries[k] < 0 ? row_side : column_side;
    const PerSide<std::size_t> cell{k / shape[column_side], k % shape[column_side]};
    moves_[loser][cell[loser]].threats.push_back({static_cast<std::uint32_t>(cell[other(loser)]),
                                                  std::ilogb(entries[k]) - std::ilogb(usual_)});
    ++markers;
  }
  // The depths close in from both ends, so they hold however soon this stops.
  constexpr int unknown = 1 << 20;
  for (auto& moves : moves_) {
    for (Move& move : moves) move.most_depth = move.gain_depth = unknown;
  }
  for (std::size_t rounds = 20 + entries.size() / markers; rounds > 0; --rounds) {
    const bool changed = deepen(row_side);
    if (!deepen(column_side) && !changed) break;
  }
  for (const Side side : both_sides) {
    for (const Move& move : moves_[side]) {
      for (const auto [reply, size] : move.threats) {
        Move& threat = moves_[other(side)][reply];
        threat.gain_depth =
            std::min(threat.gain_depth, move.least_depth + threat.least_depth - size);
      }
    }
  }
}

bool ForbiddenMoves::deepen(Side side) {
  bool changed = false;
  for (Move& move : moves_[side]) {
    const std::pair before(move.least_depth, move.most_depth);
    move.least_depth = move.most_depth = 0;
    for (const auto [reply, size] : move.threats) {
      const Move& threat = moves_[other(side)][reply];
      move.most_depth = std::max(move.most_depth, size - threat.least_depth);
      if (size - threat.most_depth <= move.least_depth) continue;
      move.least_depth = size - threat.most_depth;
      move.threat = reply;
    }
    changed = changed || before != std::pair(move.least_depth, move.most_depth);
  }
  return changed;
}

bool ForbiddenMoves::leave_a_game() const {
  return std::ranges::all_of(moves_, [](const std::vector<Move>& moves) {
    return std::ranges::min_element(moves, {}, &Move::most_depth)->most_depth < safe_depth;
  });
}

bool ForbiddenMoves::have_a_cycle() const {
  return std::ranges::any_of(moves_, [](const std::vector<Move>& moves) {
    return std::ranges::any_of(moves, &Move::is_on_cycle);
  });
}

bool ForbiddenMoves::can_be_left_out() const {
  bool any = false;
  for (const auto& moves : moves_) {
    for (const Move& move : moves) {
      if (move.most_depth < shrunk_size) continue;
      if (!move.is_negligible(shrunk_size)) return false;
      any = true;
    }
  }
  return any;
}

bool ForbiddenMoves::cost_nothing_to_deter() const {
  return std::ranges::all_of(moves_, [](const std::vector<Move>& moves) {
    return std::ranges::all_of(moves, [](const Move& move) {
      return move.most_depth < safe_depth || move.is_negligible(free_depth);
    });
  });
}

double ForbiddenMoves::gain(Side side, std::size_t action, std::size_t reply) const {
  const std::size_t columns = moves_[column_side].size();
  return side == row_side ? entries_[action * columns + reply]
                          : -entries_[reply * columns + action];
}

SmallerGame ForbiddenMoves::game_above(int depth) const {
  SmallerGame game;
  for (const Side side : both_sides) {
    game.actions[side] = all_actions(moves_[side].size());
    std::erase_if(game.actions[side],
                  [&](std::size_t k) { return moves_[side][k].is_negligible(depth); });
  }
  game.entries.resize(game.actions[row_side].size() * game.actions[column_side].size());
  for (double* entry = game.entries.data(); const std::size_t i : game.actions[row_side]) {
    for (const std::size_t j : game.actions[column_side]) *entry++ = gain(row_side, i, j);
  }
  return game;
}

SmallerGame ForbiddenMoves::safe_game() const { return game_above(shrunk_size); }

SmallerGame ForbiddenMoves::gentle_game() const {
  SmallerGame game = game_above(lost_depth);
  const double cap = 50 * usual_;  // it deters, and hardly slows self-play
  for (double& entry : game.entries) entry = std::clamp(entry, -cap, cap);
  return game;
}

// An unlikely action is mixed with one that pays a constant, so that all its markers shrink alike.
// Were that constant the value, nothing would change. It is a little better, so the other side must
// come out ahead where markers offset each other, by a margin that outlasts rounding.
SmallerGame ForbiddenMoves::shrunk_game(double value, double doubt) const {
  SmallerGame game = game_above(lost_depth);
  std::vector<double> shares;
  for (const std::size_t j : game.actions[column_side])
    shares.push_back(moves_[column_side][j].share());
  for (double* entry = game.entries.data(); const std::size_t i : game.actions[row_side]) {
    const double row_share = moves_[row_side][i].share();
    const double cap =
        std::ldexp(usual_, moves_[row_side][i].is_on_cycle() ? capped_size : 2 * shrunk_size);
    for (const double column_share : shares) {
      double shrunk = *entry * row_share * column_share;
      if (std::abs(shrunk) > cap) shrunk = std::ldexp(shrunk, std::ilogb(cap) - std::ilogb(shrunk));
      *entry++ =
          shrunk + (1 - row_share * column_share) * value + (column_share - row_share) * doubt;
    }
  }
  return game;
}

double ForbiddenMoves::shrunk_share(const SmallerGame& game, const Strategies& mixes) const {
  double total = 0;
  for (const Side side : both_sides) {
    for (std::size_t k = 0; const std::size_t action : game.actions[side])
      total += mixes[side][k++] * (1 - moves_[side][action].share());
  }
  return total;
}

Strategies ForbiddenMoves::expand(const SmallerGame& game, const Strategies& mixes,
                                  double value) const {
  Strategies strategies;
  for (const Side side : both_sides) {
    strategies[side].resize(moves_[side].size());
    for (std::size_t k = 0; const std::size_t action : game.actions[side]) {
      const Move& move = moves_[side][action];
      double probability = mixes[side][k++];
      // A threat's probability shrinks as its marker grows from the cap.
      if (move.is_on_cycle() && probability < threat_share)
        probability =
            std::ldexp(probability, std::min(0, capped_size + move.least_depth - move.most_depth));
      strategies[side][action] = probability * move.share();
    }
  }
  // Raising one threat may call for the next in a chain.
  constexpr int longest_chain = 20;
  for (const Side side : both_sides) {
    for (int k = 0; k < longest_chain && deter(side, game.actions[side], strategies, value); ++k)
      continue;
  }
  return strategies;
}

/// Raises the threats to those actions, left out or shrunk, that still pay. False if none does.
bool ForbiddenMoves::deter(Side side, const Actions& kept, Strategies& strategies,
                           double value) const {
  constexpr double rounding = 1e-13;
  std::vector<double>& replies = strategies[other(side)];
  Actions support = all_actions(replies.size());
  std::erase_if(support, [&](std::size_t reply) { return replies[reply] == 0; });
  bool raised = false;
  for (std::size_t action = 0; action < moves_[side].size(); ++action) {
    const Move& move = moves_[side][action];
    if (move.share() == 1 && std::ranges::binary_search(kept, action)) continue;
    double excess = -sign(side) * value;
    for (const std::size_t reply : support) {
      const double term = gain(side, action, reply) * replies[reply];
      excess += term + rounding * std::abs(term);
    }
    if (excess <= rounding * usual_) continue;
    if (replies[move.threat] == 0) support.push_back(move.threat);
    replies[move.threat] -= 1.01 * excess / gain(side, action, move.threat);
    raised = true;
  }
  return raised;
}

}  // namespace hannan::matrix
