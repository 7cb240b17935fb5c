// Double oracle (McMahan, Gordon and Blum, 2003): solve the game between the actions known so far,
// and add each side's best reply to the other's optimal strategy.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "hannan/error.h"
#include "hannan/oracle.h"
#include "solver/certificate/answer.h"
#include "solver/certificate/exact_sums.h"
#include "solver/certificate/payoff_scale.h"
#include "solver/options.h"
#include "solver/restricted_game.h"
#include "solver/solve.h"

namespace hannan {

using namespace solver;

namespace {

class DoubleOracle {
 public:
  DoubleOracle(const OracleGame& game, const SolveOptions& options)
      : run_(options),
        game_(game),
        options_(options),
        budget_(options.memory_limit),
        restricted_(game, options.minimize, Threads(options.threads)) {}

  OracleSolution run() {
    ask({{{1}, {1}}}, MemoryBudget());
    std::vector<std::string> notes;
    try {
      while (answer().status != Status::converged && !must_stop() && step()) continue;
    } catch (const NoRoom&) {
      notes = {"The entries between the actions found outgrew the memory limit."};
    }
    Solution found = answer();
    if (found.status != Status::converged) found.notes = notes;
    OracleSolution solution{explained(std::move(found)), {}, {}};
    keep_played(row_side, solution.row_strategy, solution.row_actions);
    keep_played(column_side, solution.column_strategy, solution.column_actions);
    solution.assumptions = {"Each oracle's reply is a best one among all of its side's actions."};
    solution.seconds = run_.seconds();
    return solution;
  }

 private:
  /// False if the oracles know nothing better than the restricted game's optimum.
  bool step() {
    solve_restricted_game();
    return ask({optimum_.row_strategy, optimum_.column_strategy}, budget_);
  }

  void solve_restricted_game() {
    SolveOptions inner = run_.within(SolveOptions());
    inner.minimize = options_.minimize;
    inner.threads = options_.threads;
    inner.tol = tuning::restricted_tol(tol_of(options_));
    inner.start = optimum_.row_strategy.empty() ? nullptr : &optimum_;
    if (options_.memory_limit) {
      budget_.require(2 * restricted_.bytes() + tuning::restricted_solve_bytes);
      // The last basis is held beside the next.
      inner.memory_limit = static_cast<std::uint64_t>((budget_.limit() - restricted_.bytes()) / 2);
    }
    RunControl own(inner);
    optimum_ = solve_matrix(restricted_.matrix(), restricted_.orientation(), inner, own);
    work_.pivots += optimum_.work.pivots;
  }

  /// Gets each side's reply to these strategies, and keeps those that are the best so far. True if
  /// a reply is new.
  bool ask(Strategies strategies, const MemoryBudget& budget) {
    PerSide<OracleAction> replies;
    for (const Side side : both_sides) {
      const OracleGame::Oracle& oracle = side == row_side ? game_.best_column : game_.best_row;
      replies[other(side)] = oracle(restricted_.actions(side), strategies[side]);
    }
    bool news = false;
    PerSide<std::size_t> places{};
    for (const Side side : both_sides) {
      places[side] = restricted_.add(side, replies[side], budget);
      news = news || places[side] == strategies[side].size();
      strategies[side].resize(restricted_.actions(side).size());
    }

    const MatrixStats& stats = restricted_.stats();
    const long double range = static_cast<long double>(stats.greatest) - stats.least;
    const double centre = work_.rounds == 0 ? stats.least : optimum_.value;
    const AffineScaling scaling =
        scaling_for(stats, restricted_.orientation().users_sign * centre, range);
    const long double size =
        size_to_sum_exactly(restricted_.matrix(), stats, scaling.shift / scaling.scale);
    restricted_.matrix().products(strategies, scaling, payoffs_);
    for (const Side side : both_sides) {
      require_best_reply(other(side), places[other(side)], scaling);
      const SecurityLevel offered = sharp_security_level(restricted_.matrix(), side,
                                                         strategies[side], payoffs_, scaling, size);
      if (work_.rounds > 0 && !offered.beats(bounds_.levels[side], side)) continue;
      bounds_.levels[side] = offered;
      best_[side] = strategies[side];
    }
    ++work_.rounds;
    return news;
  }

  void require_best_reply(Side side, std::size_t reply, AffineScaling scaling) const {
    const std::vector<double>& gains = payoffs_.gains[side];
    const auto [least, greatest] = std::minmax_element(gains.begin(), gains.end());
    const double shortfall = side == row_side ? *greatest - gains[reply] : gains[reply] - *least;
    if (shortfall <= tuning::reply_slack(scaling.shift)) return;
    throw InputError(fmt::format("{} gave a reply that an earlier action beats by {:.3g}",
                                 side == row_side ? "best_row" : "best_column",
                                 shortfall / scaling.scale));
  }

  bool must_stop() {
    const Interval interval = bounds_.interval().times(restricted_.orientation().users_sign);
    run_.standing = {interval.lower, interval.upper, 0, work_};
    return !run_.look();
  }

  [[nodiscard]] Solution answer() const {
    Strategies strategies = best_;
    for (const Side side : both_sides) strategies[side].resize(restricted_.actions(side).size());
    const long double scale = payoff_scale(restricted_.matrix(), restricted_.stats(), strategies,
                                           bounds_, tol_of(options_));
    return answer_from(best_, bounds_, scale, restricted_.orientation(), options_,
                       run_.stop_reason(), work_);
  }

  void keep_played(Side side, std::vector<double>& strategy,
                   std::vector<OracleAction>& actions) const {
    for (std::size_t k = 0; k < strategy.size(); ++k) {
      if (strategy[k] > 0) actions.push_back(restricted_.actions(side)[k]);
    }
    std::erase(strategy, 0);
  }

  RunControl run_;
  const OracleGame& game_;
  const SolveOptions& options_;
  MemoryBudget budget_;
  RestrictedGame restricted_;
  Solution optimum_;
  Strategies best_;
  ValueBounds bounds_;
  Payoffs payoffs_;
  Work work_;
};

}  // namespace

OracleSolution solve(const OracleGame& game, const SolveOptions& options) {
  check(options);
  refuse_option(plays_a_rule(options), "a learning rule", "an oracle game");
  refuse_option(options.start != nullptr, "a start", "an oracle game");
  refuse_option(static_cast<bool>(options.checkpoint), "a checkpoint", "an oracle game");
  refuse_option(options.cluster != nullptr, "a cluster", "an oracle game");
  return DoubleOracle(game, options).run();
}

}  // namespace hannan
