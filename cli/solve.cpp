#include "hannan/solve.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "commands.h"
#include "hannan/error.h"
#include "hannan/json.h"
#include "interrupt.h"
#include "solve_details.h"
#include "terminal.h"

namespace hannan::cli {
namespace {

struct Request {
  std::string game;
  SolveOptions options;
  ReadOptions reading;
  bool max_entropy = false;
  bool json = false;
};

template <class Solver>
auto solve_with_progress(Solver solver, SolveOptions options) {
  Interrupt interrupt;
  ProgressLine line;
  options.stop = interrupt.token();
  options.progress = [&](const Progress& now) {
    interrupt.poll();
    if (now.seconds < 0.5) return;
    line.show(fmt::format("{:.1f} s  value in [{:.6g}, {:.6g}]  {} rounds, {} pivots", now.seconds,
                          now.lower, now.upper, now.work.rounds, now.work.pivots));
  };
  return solver(options);
}

std::string summary(const Solution& solution, const Game& game) {
  // Enough digits to show a small game on top of a large constant.
  const int digits = std::abs(solution.value) >= 1e4 && std::abs(solution.value) < 1e15 ? 15 : 10;
  return fmt::format("Value   {:.{}g}  (the row player's {})\n", solution.value, digits,
                     solution.minimize ? "loss" : "gain") +
         fmt::format("Bounds  [{}, {}], gap {:.2g}\n", solution.lower, solution.upper,
                     solution.gap) +
         fmt::format("Status  {} in {:.2f} ms, {} x {} game\n", to_string(solution.status),
                     1000 * solution.seconds, game.payoffs.rows, game.payoffs.columns) +
         format_notes(game.notes) +
         format_strategy("Row player", solution.row_strategy, game.row_labels) +
         format_strategy("Column player", solution.column_strategy, game.column_labels);
}

template <class Solver>
ExitStatus answer(const Request& request, const Game& game, Solver solver) {
  const auto solution = solve_with_progress(solver, request.options);
  print(request.json ? to_json(solution, game) + "\n"
                     : summary(solution, game) + format_details(solution, game));
  return solution.status == Status::converged ? answered : limit_or_failed_check;
}

ExitStatus run(const Request& request) {
  if (request.reading.exact && request.max_entropy)
    throw InputError("choose --exact or --max-entropy: the greatest entropy may be irrational");
  const Game game = read_game(request.game, request.reading);
  if (request.reading.exact)
    return answer(request, game, [&](const auto& options) { return solve_exact(game, options); });
  if (request.max_entropy) {
    return answer(request, game,
                  [&](const auto& options) { return solve_max_entropy(game.payoffs, options); });
  }
  return answer(request, game, [&](const auto& options) { return solve(game.payoffs, options); });
}

}  // namespace

Command solve_command() {
  const auto request = std::make_shared<Request>();
  SolveOptions& options = request->options;
  return {"solve",
          "Find a zero-sum game's value and optimal strategies, with bounds that prove them",
          "hannan solve examples/penalty_kicks.csv",
          with_table_arguments(
              {{"GAME", &request->game, "The row player's gains: a table, .npy or .nfg file, or -"},
               {"--tol", &options.tol,
                "The gap to reach, as a fraction of the payoff range (1e-9; with a rule, 1e-3)"},
               {"--method", &options.method, "auto, or a rule of `learn` to play against itself"},
               {"--minimize", &options.minimize, "Read the entries as the row player's losses"},
               {"--exact", &request->reading.exact,
                "Give the value and strategies as fractions, proved in rational arithmetic"},
               {"--max-entropy", &request->max_entropy,
                "Of all the optimal strategies, give those of greatest entropy"},
               {"--time-limit", &options.time_limit,
                "Seconds after which the best answer so far is printed"},
               {"--threads", &options.threads, "Threads for the solver (every core)"}},
              request->reading, request->json),
          [request] { return run(*request); }};
}

}  // namespace hannan::cli
