// Colour refinement, as for graphs: actions keep one colour while they have the same payoffs
// against each colour of reply. One action of a colour is then singled out, until only clones share
// one. Which it is matters only in rare regular games, where actions of a colour are not symmetric.

#include "entropy/canonical_order.h"

#include <algorithm>
#include <bit>
#include <map>
#include <span>
#include <utility>

namespace hannan::entropy {
namespace {

using Hash = std::uint64_t;

/// SplitMix64's finaliser, of both.
Hash mix(Hash first, Hash second) {
  Hash bits = first * 0x9e3779b97f4a7c15U + second;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

class Colouring {
 public:
  Colouring(const MatrixView& payoffs, RunControl& run) : payoffs_(payoffs), run_(run) {
    const PerSide<std::size_t> shape{payoffs.rows, payoffs.columns};
    for (const Side side : both_sides) {
      order[side] = all_actions(shape[side]);
      colours[side].resize(shape[side]);
      signatures_[side].resize(shape[side]);
      settled_[side].resize(shape[side]);
    }
    for (std::size_t i = 0; i < payoffs.rows; ++i) {
      run_.may_continue(4 * payoffs.columns);
      for (std::size_t j = 0; j < payoffs.columns; ++j) {
        const Hash term = mix(0, entry(row_side, i, j));
        signatures_[row_side][i] += term;
        signatures_[column_side][j] += term;
      }
    }
    refine();
  }

  /// False if only clones share a colour.
  bool single_one_out() {
    for (const Side side : both_sides) {
      for (const std::span<const std::size_t> alike : runs(order[side], colours[side])) {
        if (settled_[side][alike[0]]) continue;
        if (std::ranges::all_of(alike.subspan(1),
                                [&](std::size_t k) { return are_clones(side, alike[0], k); })) {
          for (const std::size_t action : alike) settled_[side][action] = true;
          continue;
        }
        recolour(side, alike.first(1));
        refine();
        return true;
      }
    }
    return false;
  }

  PerSide<Actions> order;  ///< by colour
  PerSide<std::vector<Hash>> colours;

 private:
  using Run = std::span<const std::size_t>;

  /// The stretches of these actions that have one key.
  static std::vector<Run> runs(Run actions, const std::vector<Hash>& keys) {
    std::vector<Run> found;
    for (std::size_t first = 0, end = 1; end <= actions.size(); ++end) {
      if (end < actions.size() && keys[actions[end]] == keys[actions[first]]) continue;
      found.push_back(actions.subspan(first, end - first));
      first = end;
    }
    return found;
  }

  [[nodiscard]] Hash entry(Side side, std::size_t action, std::size_t reply) const {
    const double payoff = side == row_side ? payoffs_(action, reply) : payoffs_(reply, action);
    return std::bit_cast<Hash>(payoff + 0.0);
  }

  [[nodiscard]] bool are_clones(Side side, std::size_t first, std::size_t second) const {
    return std::ranges::all_of(order[other(side)], [&](std::size_t reply) {
      return entry(side, first, reply) == entry(side, second, reply);
    });
  }

  void recolour(Side side, Run actions) {
    const Hash colour = ++last_colour_;
    std::vector<Hash>& signatures = signatures_[other(side)];
    for (const std::size_t action : actions) {
      const Hash former = std::exchange(colours[side][action], colour);
      run_.may_continue(8 * signatures.size());
      for (std::size_t reply = 0; reply < signatures.size(); ++reply) {
        const Hash bits = entry(side, action, reply);
        signatures[reply] += mix(colour, bits) - mix(former, bits);
      }
    }
  }

  /// The largest part keeps its colour, so no action gets many. False if no colour was split.
  bool split(Side side) {
    std::ranges::sort(order[side], {}, [&](std::size_t action) {
      return std::pair(colours[side][action], signatures_[side][action]);
    });
    run_.may_continue(50 * order[side].size());
    const Hash before = last_colour_;
    for (const Run alike : runs(order[side], colours[side])) {
      if (signatures_[side][alike.front()] == signatures_[side][alike.back()]) continue;
      std::vector<Run> parts = runs(alike, signatures_[side]);
      parts.erase(std::ranges::max_element(parts, {}, &Run::size));
      for (const Run part : parts) recolour(side, part);
    }
    return last_colour_ != before;
  }

  void refine() {
    for (bool changed = true; changed && !run_.stop_reason();) {
      changed = split(row_side);
      changed = split(column_side) || changed;
    }
  }

  const MatrixView& payoffs_;
  RunControl& run_;
  PerSide<std::vector<Hash>> signatures_;  ///< of each action's payoffs, with the replies' colours
  PerSide<std::vector<bool>> settled_;     ///< shares its colour only with clones
  Hash last_colour_ = 0;
};

}  // namespace

CanonicalGame::CanonicalGame(const MatrixView& payoffs, RunControl& run) {
  Colouring colouring(payoffs, run);
  const PerSide<std::vector<Hash>> kinds = colouring.colours;
  while (!run.stop_reason() && colouring.single_one_out()) continue;
  order_ = colouring.order;
  for (const Side side : both_sides) {
    std::map<Hash, Actions> places;
    for (std::size_t k = 0; k < order_[side].size(); ++k)
      places[kinds[side][order_[side][k]]].push_back(k);
    for (auto& kind : places) kinds_[side].push_back(std::move(kind.second));
  }
  entries_.reserve(payoffs.rows * payoffs.columns);
  for (const std::size_t i : order_[row_side]) {
    for (const std::size_t j : order_[column_side]) entries_.push_back(payoffs(i, j) + 0.0);
  }
}

void CanonicalGame::share_evenly(Strategies& strategies) const {
  for (const Side side : both_sides) {
    for (const Actions& kind : kinds_[side]) {
      double total = 0;
      for (const std::size_t k : kind) total += strategies[side][k];
      for (const std::size_t k : kind)
        strategies[side][k] = total / static_cast<double>(kind.size());
    }
  }
}

void CanonicalGame::restore(Side side, std::vector<double>& numbers) const {
  const std::vector<double> sorted = numbers;
  for (std::size_t k = 0; k < sorted.size(); ++k) numbers[order_[side][k]] = sorted[k];
}

}  // namespace hannan::entropy
