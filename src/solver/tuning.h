#pragma once

// The solver's tuning, in the order of its steps. These numbers decide how soon a solve ends, never
// whether its bounds hold. A `pass` is PayoffMatrix::pass_cost, `k` the size of a support, and a
// pure gap the one that the safest pure strategies leave.

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace hannan::solver::tuning {

using Count = std::size_t;

// The whole solve.
constexpr double bytes_an_action = 160;           ///< strategies, payoffs and self-play's vectors
constexpr Count entries_between_looks = 200'000;  ///< hides the cost of reading the clock
constexpr double copy_tol = 1e-10;       ///< a copy's answer must also hold on the original
constexpr int rounding_margin = 8;       ///< the strategies are rounded too, as well as their sums
constexpr double off_centre = 1.0 / 16;  ///< of the payoffs: verify then sums again about the value
constexpr double free_work = 2e7;        ///< a few milliseconds, which no budget need count
/// In typical payoffs: a wider one is set by an outlier. This and loose_tol also define
/// `converged`.
constexpr double widest_range = 1000;

// Small games.
constexpr Count largest_small_tableau = 46'000;  ///< in doubles: it stays in a core's own cache
constexpr double widest_small_range = 1e9;       ///< in pure gaps: wider needs refinement
constexpr Count small_sample = 8;                ///< entries that show the finest scale, for free

// Payoff magnitudes.
constexpr Count largest_sample_side = 15;  ///< enough for a median
/// A sample's side, small enough to cost far less than a pass.
constexpr Count sample_side(Count actions) { return 3 + actions / 16; }
constexpr double outlier = 1e4;             ///< in pure gaps: such an entry can hardly be played
constexpr double least_typical = 1.0 / 64;  ///< in pure gaps, for a sample of equal entries

// Pivoting first.
constexpr Count largest_direct_game = 15'000;  ///< in entries: pricing would save nothing
/// Growing a support costs about k cubed, which this keeps to a small share of screening.
inline Count support_to_grow(double pass) { return static_cast<Count>(0.35 * std::cbrt(pass)); }
/// In one pass. Such a support is far from its final size.
constexpr bool grows_briskly(Count before, Count after) { return after > before + before / 5; }
constexpr double passes_to_grow = 12;  ///< about what screening takes at the least
constexpr double trace = 1e-4;         ///< of the greatest probability: averages have many so small
/// A start with more such traces came from self-play, and names no support.
constexpr Count most_traces(Count played) { return 2 + played / 20; }
constexpr double widest_rescaling = 64;  ///< beyond this a kept basis's tolerances do not suit
constexpr double basis_mismatch = 1e-8;  ///< more than rounding: the game has changed
/// Lines taken from a kept basis. Without a cap a series of solves would slow down.
constexpr Count lines_to_keep(Count k) { return k + k / 4 + 16; }

// Equilibration.
constexpr double alike_sizes = 4;        ///< evening out a smaller ratio gains nothing
constexpr double widest_sizes = 1e6;     ///< beyond this an action is a marker, or all but constant
constexpr int sinkhorn_steps = 4;        ///< each takes a pass, and rough sizes will do
constexpr Count evenness_side = 24;      ///< of the sample on which the sizes are tried
constexpr double most_flat = 2.0 / 3;    ///< with more of it equal, sizes only count the rest
constexpr double most_unevenness = 1.1;  ///< sizes that raise its variance more come from outliers

// Screening.
constexpr Count rounds_a_pass = 4;  ///< a round reads fewer bytes, and bounds no errors
constexpr double loose_tol = 1e-6;  ///< below this, self-play seldom ends a solve
/// Self-play counts the range as at most this many typical payoffs, in case an outlier sets it.
constexpr int typicals_in_range(double tol) { return tol >= loose_tol ? 1000 : 2; }
/// The most rounds that self-play is likely to need, to weigh against pivoting from a start.
constexpr double likely_rounds(double tol) { return tol >= loose_tol ? 1000 : 100'000; }
constexpr double first_regret = 0.5;        ///< in pure gaps: about one entry's worth
constexpr Count rounds_to_learn_step = 12;  ///< before a start is taken up, or it would be lost
/// A check costs about a round, so checks thin out.
constexpr Count rounds_to_next_check(Count played) { return 8 + played / 16; }
constexpr double rounds_unseen = 200;      ///< before the bounds are first brought up to date
constexpr double after_false_alarm = 0.7;  ///< 16 bits flattered the gap, so aim this much lower
constexpr int most_false_alarms = 8;       ///< then the true gap has stopped falling
constexpr double milestone = 0.5;          ///< the fall in the gap that counts as progress
constexpr double longer_turn = 3;       ///< growing starts afresh at each turn, so they must be few
constexpr double slowest_progress = 3;  ///< times the rounds up to the last milestone
/// A crossover from a good guess at a support of k.
constexpr double crossover_cost(double k) { return k * k * (k + 500) / 6; }
/// More rounds shorten the finish only while they cost less than it does.
constexpr double rounds_worth_playing(double k, double finish, double pass) {
  return 24 + 0.7 * finish * (std::min(k, 2000.0) + 500) / (k + 500) / pass;
}
/// Added to the wait for a milestone, since the first ones come unevenly.
constexpr double grace_rounds(double budget) { return std::min(budget / 8, 1000.0) + 24; }
/// The whole crossover's cost. With few entries an action, its passes alone cost many rounds.
constexpr double crossover_rounds(double budget, double actions, double pass) {
  return 4 * budget + std::min(500.0, 2e4 * actions / pass);
}
constexpr double least_rounds_alone = 500;    ///< with no room to pivot, a fair trial of self-play
constexpr double most_rounds_alone = 50'000;  ///< a target further off than this is out of reach

/// A finish that would take many minutes, and dwarf the solve so far, is not begun.
constexpr bool out_of_reach(double finish, double spent) { return finish > 2e12 + 100 * spent; }

// Sparse screening.
constexpr double sparse_share = 0.03;    ///< of the entries: with more, 16-bit rounds are quicker
constexpr double brief_play = 150;       ///< rounds: about what a copy and the first restarts cost
constexpr double fall_to_restart = 0.2;  ///< of the distance to a fixed point
/// Restarts thin out, but go on even where that distance falls slowly.
constexpr Count rounds_to_restart(Count played) { return 12 + played / 2; }
constexpr double most_rebalancing = 10;  ///< one restart's moves may mislead
/// Before a finish: its cost is about as uncertain as this method's.
constexpr double sparse_budget(double finish, double restart) { return finish / 2 + 10 * restart; }
constexpr double slowest_sparse_progress = 6;  ///< times the work up to the last milestone
constexpr double gradient_step = 0.99;         ///< of the longest that is sure to converge
constexpr double least_line_size = 1e-9;       ///< of a typical entry: keeps steps finite
constexpr Count rounds_between_residuals = 4;  ///< measuring one costs a good part of a round
/// Choosing and copying the working set.
constexpr Count restart_cost(Count entries, Count actions) { return 10 * entries + 100 * actions; }
/// Added to the wait for a milestone: the gap may rise at first, and a long finish is worth
/// avoiding.
constexpr double sparse_grace(double finish, double restart) {
  return 100 * restart + std::min(finish / 10, 5e10);
}
constexpr Count gradient_round(Count entries, Count actions) { return 8 * entries + 8 * actions; }

// The crash basis.
constexpr double slack_discount = 4;  ///< early slacks are noisier than probabilities
constexpr Count widest_guess = 2;     ///< in supports: ties can make far more actions look played
/// Spare actions cost little in the tableau, and save passes.
constexpr Count with_spares(Count k) { return k + k / 10 + 16; }
/// For a method that must start again if an action is missing.
constexpr Count generous_set(Count k) { return k + k / 2 + 64; }
/// If fewer of a guess's actions are independent, self-play has overstated the support.
constexpr Count least_rank(Count k) { return k - k / 8; }
constexpr double least_preference = 1e-6;   ///< so that an unplayed action can still be a pivot
constexpr double largest_growth = 1e3;      ///< a far larger entry in the pivot's column swamps it
constexpr double least_guess_pivot = 0.03;  ///< a guess is only worth its well-conditioned part
/// Beside what a restart costs, a small share of a side is free.
constexpr Count sparse_set(Count k, Count actions) { return generous_set(k) + actions / 64; }

// The condensed tableau.
/// How many actions, on either side of the support's edge, self-play may have misplaced.
inline Count doubtful(Count k, double rounds) {
  return static_cast<Count>(12 + 1.6 * static_cast<double>(k) /
                                     std::sqrt(std::clamp(rounds, 1.0, 400.0)));
}
constexpr Count entries_between_stops = 2'000'000;  ///< fresh memory may be slow to come
constexpr double patience = 2.5;   ///< in crossovers: one that takes longer had a poor estimate
constexpr double longer_play = 3;  ///< times the rounds so far, to mend that
/// Each rank repeats the elimination, whereas they share a tableau.
constexpr bool worth_condensing(Count k, Count doubtful, Count ranks) {
  return k > doubtful * 3 / 2 && ranks <= 4;
}
/// For lines that are added later.
constexpr Count condensed_room(Count k) { return 64 + k / 4; }
/// Those that nearly violate save a pass, and a line costs little.
constexpr Count with_near_violators(Count violators) { return 2 * violators + 8; }
/// A few more columns than rows keep the core's last pivots large.
constexpr Count pivot_choices(Count core, Count k) { return std::min(core + 8, k); }
/// The small tableau, with its first copy.
constexpr double condensed_bytes(Count rows, Count columns) {
  return 20 * static_cast<double>(rows + 200) * static_cast<double>(columns + 200);
}

// The simplex method and its tableau.
constexpr Count unmeasured_pivots = 6;  ///< most phases end before edge lengths would pay
/// A phase that takes more pivots is cycling.
constexpr Count most_pivots(Count lines) { return 100 + 20 * lines; }
constexpr int most_phases = 12;             ///< by then only rounding undoes each phase's work
constexpr double first_perturbation = 1e4;  ///< in tolerances: enough to break ties
constexpr double tightening = 30;           ///< shrinks a perturbation or tolerance in a few steps
constexpr double rounded_zero = 1e-3;       ///< of a tolerance: such a probability is noise
constexpr double largest_entry = 1e30;      ///< larger ones act as this, so squares stay finite
constexpr Count pricing_an_action = 50;     ///< in memory accesses, beside the matrix's own
/// The working set grows geometrically, so passes are few.
constexpr Count violators_a_pass(Count k) { return 16 + k * 3 / 4; }
/// Room for a working set to grow a little without being copied.
constexpr Count capacity_for(Count lines) { return lines + lines / 16 + 64; }
/// Reading a line costs in proportion to the batch, and a flush's traffic in inverse proportion.
inline Count pivots_a_batch(double lines) {
  return std::clamp<Count>(static_cast<Count>(1.5 * std::sqrt(lines)), 8, 128);
}
constexpr Count entries_at_once = 60'000;  ///< read for a new tableau, and still in cache when used
constexpr Count lines_at_once = 256;       ///< added together; each needs lines of working memory
constexpr Count rows_at_once = 48;         ///< cleared and then multiplied while in cache
constexpr Count flat_product = 4;       ///< with more columns a row, threads share out the columns
constexpr Count simplex_vectors = 100;  ///< kept beside the table, edge lengths included
constexpr Count line_entry_cost = 60;   ///< in memory accesses: most entries miss the cache
constexpr Count quad_cost = 500;        ///< in pivots on doubles: Quad is done in software
/// Its share of a batch's product, and the work on its two lines.
constexpr Count pivot_cost(Count rows, Count columns) {
  return rows * columns / 20 + 20 * (rows + columns) + 2000;
}
/// An entry of a matrix product, in memory accesses: the multiplications run in registers.
constexpr Count product_cost(Count entries, Count depth) { return entries * (depth + 8) / 16; }

// Pivoting from nothing.
/// A support that is small beside a game's side or rank. Beyond it, growing costs more than it
/// saves.
constexpr Count small_beside(Count size) { return size / 6; }
constexpr Count pivots_to_grow = 4;  ///< an action: the whole game seldom takes more
/// Exact and max-entropy solves ask for less than this, and go on far better from a basis.
constexpr double vertex_tol = 1e-10;
constexpr double share_to_grow = 0.25;   ///< of a budget, if only a small support could keep to it
constexpr double whole_game_bytes = 10;  ///< an entry, with the tableau's vectors
/// At the least.
constexpr double whole_game_cost(Count rows, Count columns) {
  return 1.5 * static_cast<double>(std::min(rows, columns)) *
         static_cast<double>(pivot_cost(rows, columns));
}

// The interior-point method.
constexpr int lifts = 2;             ///< of a start's least weights; each takes a pass
constexpr int most_correctors = 2;   ///< each costs a solve, and more save hardly a step
constexpr double longer_step = 0.3;  ///< what a corrector tries to add
constexpr double shares_of_step[] = {0.95,
                                     0.999};  ///< of the way to the boundary: more of a long one
constexpr double closing_fast = 0.1;  ///< a step that leaves less of the gap has found the support
constexpr double likely_interior_steps = 10;  ///< from where self-play leaves off
constexpr double mostly_zeros =
    0.5;  ///< of a factorisation's cost is left: zeros are worth keeping
constexpr int most_interior_steps = 80;      ///< it seldom takes 30
constexpr double products_as_actions = 200;  ///< a step's other work, beside its factorisation
constexpr double least_level = 1.0 / 32;     ///< of the payoffs: a smaller value costs digits
constexpr double least_room = 1e-12;         ///< of the payoffs: a start must be inside
constexpr double outside_lead = 3;       ///< times the working set's own gap: the set is too small
constexpr double path_width = 10;        ///< products within this factor count as central
constexpr double long_step = 0.9;        ///< another corrector would gain little
constexpr double direction_error = 0.3;  ///< of the products that the step aims at
constexpr Count searches_for_rounding = 8;      ///< to mend a direction: more seldom gain
constexpr double most_searches = 60;            ///< each keeps two vectors
constexpr double interior_progress = 0.8;       ///< a step that leaves more of the gap is idle
constexpr int steps_to_shed_traces = 2;         ///< beyond the target, for the sake of exact zeros
constexpr int most_idle_steps = 5;              ///< in a row: rounding has ended progress
constexpr double least_regularisation = 1e-14;  ///< of the diagonal: about its rounding error
constexpr double regularisation_growth = 10;    ///< each failure costs a factorisation
constexpr double most_regularisation = 1e-6;    ///< more is not rounding's doing

// Low rank.
constexpr Count crosses_at_once = 18;    ///< rows eliminated as one matrix product
constexpr Count crossed_entry_cost = 8;  ///< in memory accesses: to gather it, and to search it
/// Enough to see past the rank of a game with a few dozen factors.
constexpr Count sample_rank(Count free) { return std::min<Count>(8 + free / 2, 256); }
/// Terms that cost a few passes in all.
inline Count free_rank(double pass, double actions) {
  if (crosses_at_once * crossed_entry_cost * actions > 2 * pass) return 0;
  return static_cast<Count>(3.2 * (std::sqrt(128 * 128 + 32 * pass / actions) - 128));
}
constexpr double telling_error = 1e-4;  ///< so small an error slows both self-play and pivoting
constexpr double flat_pivots =
    0.5;  ///< of the first: on random entries the last are twice as large
constexpr double sloping_falls[] = {2.5,
                                    1.1};  ///< of the error, since the first term and since halfway
constexpr double steep_start = 8;          ///< a fall that slows self-play even if the rest is flat
constexpr double error_per_tol = 100;  ///< a strategy averages the errors, so these may be larger
constexpr double dearest_low_rank_step = 1.5;  ///< in factorisations, without their solves
constexpr double least_cross = 0.1;            ///< of its batch's usual row
constexpr double near_floor = 1.7;       ///< times the least error: the estimates are no better
constexpr double steps_to_regrow = 1.5;  ///< a tenth of the method's steps
/// If that buys several times the first attempt.
constexpr bool worth_regrowing(double step, double spent) {
  return steps_to_regrow * step > 5 * spent;
}
// A drift is how far a step's slacks missed the true ones, in central slacks.
constexpr double fair_drift = 0.5;             ///< the next step takes this out unharmed
constexpr double most_drift = 2;               ///< after mending the directions: that has failed
constexpr double spoiling_drift = 20;          ///< the step is better undone
constexpr int idle_batches = 4;                ///< each estimate of the error is rough
constexpr double exact_approximation = 1e-13;  ///< elimination's own rounding is not far below
constexpr double rounds_a_low_rank_step = 60;  ///< of self-play's likely rounds, in passes
constexpr Count vectors_a_solve = 40;          ///< its work on each action, beside the terms
/// The Gram matrices, the small factors, and some ten solves.
constexpr double low_rank_step(double actions, double rank) {
  return (actions / 2 + 1.2 * rank) * rank * rank / 16 + 5 * actions * (rank + vectors_a_solve);
}
/// The terms twice over, and four small matrices, all in whole tiles.
constexpr double low_rank_bytes(double actions, double rank) {
  return 8 * (rank + 96) * (2 * actions + 4 * rank + 600);
}

// Refining and rebuilding. Pairs are for double and for Quad.
constexpr double tol_per_tolerance = 100;     ///< many small infeasibilities add up in the gap
constexpr double coarsest_tolerance = 1e-11;  ///< a looser one saves hardly a pivot
constexpr double finest_tolerance[] = {1e-14, 1e-20};    ///< clear of rounding noise
constexpr double least_rebuild_pivot[] = {1e-7, 1e-14};  ///< small, to get the old basis back
constexpr double largest_mendable_residual = 1e-2;  ///< beyond this, refinement does not converge
constexpr int most_refinements = 3;                 ///< each gains several digits, or none will
constexpr int rebuilds_a_precision = 3;             ///< more would only repeat themselves
constexpr long double widest_for_quad = 1e20L;      ///< range over finest: too wide even for Quad
constexpr Count largest_hopeless_quad = 4000;       ///< in entries: cheap enough to try anyway

// Double oracle.
/// The restricted game must be solved better than the whole is to be.
constexpr double restricted_tol(double tol) { return std::min(1e-9, tol / 10); }
constexpr double restricted_solve_bytes = 1e6;  ///< beside a copy: the least that a solve needs
/// Its storage grows geometrically, so copies are few.
constexpr Count restricted_capacity(Count actions) { return actions + actions / 4 + 8; }
/// How far rounding in a user's oracle may leave its reply short of the best, in ranges.
inline double reply_slack(double centre) { return 1e-6 + 1e-12 * std::abs(centre); }

}  // namespace hannan::solver::tuning
