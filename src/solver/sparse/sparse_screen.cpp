#include "solver/sparse/sparse_screen.h"

#include <algorithm>
#include <cstdint>

#include "base/vectors.h"
#include "solver/sparse/hybrid_gradient.h"

namespace hannan::solver {
namespace {

/// The actions played, those that do better, and the best of the rest as spares. In rising order.
/// One that was left out and did better `stays` for good, or the choice could swing to and fro.
Actions worth_playing(Side side, const std::vector<double>& strategy,
                      const std::vector<double>& gains, const Actions& last,
                      std::vector<bool>& stays) {
  const double value = dot(strategy, gains);
  std::vector<double> slacks(gains.size());
  std::size_t needed = 0;
  auto next = last.begin();
  for (std::size_t k = 0; k < gains.size(); ++k) {
    slacks[k] = sign(side) * (value - gains[k]);
    if (next != last.end() && *next == k) {
      ++next;
    } else if (slacks[k] < 0) {
      stays[k] = true;
    }
    if (strategy[k] > 0) slacks[k] = -infinity;
    needed += slacks[k] < 0 ? 1 : 0;
  }
  const std::size_t wanted = tuning::sparse_set(needed, gains.size());
  if (wanted >= gains.size()) return all_actions(gains.size());
  std::vector<double> sorted = slacks;
  std::nth_element(sorted.begin(), sorted.begin() + static_cast<std::ptrdiff_t>(wanted),
                   sorted.end());
  Actions actions;
  for (std::size_t k = 0; k < gains.size(); ++k) {
    if (slacks[k] <= sorted[wanted] || stays[k]) actions.push_back(k);
  }
  return actions;
}

HybridGradient restricted_to(const PerSide<Actions>& actions, const matrix::SparseEntries& entries,
                             const Strategies& strategies, double balance) {
  constexpr std::uint32_t absent = UINT32_MAX;
  PerSide<std::vector<std::uint32_t>> places;
  Strategies start;
  for (const Side side : both_sides) {
    places[side].assign(strategies[side].size(), absent);
    for (const std::size_t action : actions[side]) {
      places[side][action] = static_cast<std::uint32_t>(start[side].size());
      start[side].push_back(strategies[side][action]);
    }
  }
  matrix::SparseEntries kept;
  kept.reserve(entries.size());
  for (const auto& [at, value] : entries) {
    const std::uint32_t row = places[row_side][at[row_side]];
    if (row != absent && places[column_side][at[column_side]] != absent)
      kept.push_back({{row, places[column_side][at[column_side]]}, value});
  }
  return {std::move(kept), std::move(start), balance};
}

}  // namespace

std::optional<matrix::SparseEntries> few_entries(const Context& context) {
  const auto [rows, columns] = context.matrix.shape();
  const double most =
      static_cast<double>(rows) * static_cast<double>(columns) * tuning::sparse_share;
  const auto actions = static_cast<double>(rows + columns);
  const MemoryBudget& memory = *context.resources.memory;
  return context.matrix.sparse_entries(context.scaling(), [&](double count) {
    return count <= most &&
           memory.fits(2 * count * sizeof(matrix::SparseEntry) + tuning::bytes_an_action * actions);
  });
}

std::optional<SupportEstimate> screen_sparse(Context& context, const matrix::SparseEntries& entries,
                                             bool may_finish) {
  Monitor& monitor = context.monitor;
  PerSide<Actions> actions;
  PerSide<std::vector<bool>> stays;
  Strategies strategies = context.guess.value_or(Strategies{});
  for (const Side side : both_sides) {
    actions[side] = all_actions(context.matrix.shape()[side]);
    stays[side].resize(actions[side].size());
    strategies[side].resize(actions[side].size());
  }
  const std::size_t restart_cost =
      context.pass_cost() +
      tuning::restart_cost(entries.size(), actions[0].size() + actions[1].size());
  const double spent_before = monitor.spent();
  double balance = 1;
  std::size_t rounds = 0;
  Milestones milestones;
  double least_gap = infinity;
  for (;;) {
    HybridGradient method = restricted_to(actions, entries, strategies, balance);
    const std::size_t fewest = 1 + restart_cost / method.round_cost();
    const std::size_t most = std::max(fewest, tuning::rounds_to_restart(rounds));
    do {
      method.advance();
    } while (monitor.count_rounds(1, method.round_cost()) && !monitor.checkpoint_due() &&
             method.rounds() < most && (method.rounds() < fewest || !method.wants_restart()));
    rounds += method.rounds();
    balance = method.next_balance();
    for (const Side side : both_sides) {
      std::ranges::fill(strategies[side], 0);
      for (std::size_t k = 0; k < actions[side].size(); ++k)
        strategies[side][actions[side][k]] = method.strategies()[side][k];
    }

    const Payoffs& payoffs = context.certificate.offer(strategies, context.scaling());
    if (monitor.checkpoint_due()) monitor.save_checkpoint();
    if (!monitor.may_continue(restart_cost) || context.meets_tol()) return std::nullopt;
    SupportEstimate estimate(strategies, payoffs.gains, context.equilibration);
    const double spent = monitor.spent() - spent_before;
    least_gap = std::min(least_gap, estimate.gap());
    milestones.note(estimate.gap(), spent);
    const double finish = finish_cost(context, estimate.likely_support());
    const auto restart = static_cast<double>(restart_cost);
    // The gap rises and falls, and the estimate is best at a new low.
    if ((may_finish && estimate.gap() == least_gap &&
         spent > tuning::sparse_budget(finish, restart)) ||
        milestones.stalled(spent, tuning::sparse_grace(finish, restart),
                           tuning::slowest_sparse_progress)) {
      context.guess = std::move(strategies);
      return estimate;
    }
    for (const Side side : both_sides)
      actions[side] =
          worth_playing(side, strategies[side], payoffs.gains[side], actions[side], stays[side]);
  }
}

}  // namespace hannan::solver
