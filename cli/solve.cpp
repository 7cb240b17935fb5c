#include "hannan/solve.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <memory>

#include "commands.h"
#include "hannan/checkpoint.h"
#include "hannan/error.h"
#include "ranks.h"
#include "solve_details.h"

namespace hannan::cli {
namespace {

struct SolveRequest {
  std::string game;
  std::string start;
  std::string checkpoint;
  std::string memory_limit;
  SolveOptions options;
  ReadOptions reading;
  bool max_entropy = false;
  bool mpi = false;
  bool json = false;
};

/// As in 4096, 512M, 1.5GiB or 2GB. A letter alone is a power of 1024.
std::uint64_t parse_bytes(const std::string& text) {
  double number = -1;
  std::string unit(std::from_chars(text.data(), text.data() + text.size(), number).ptr);
  std::erase(unit, ' ');
  for (char& letter : unit)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const std::size_t prefix =
      unit.empty() ? std::string_view::npos : std::string_view("kmgt").find(unit[0]);
  const std::string rest = unit.substr(prefix == std::string_view::npos ? 0 : 1);
  if (!(number >= 0) || !(rest.empty() || rest == "b" || rest == "ib"))
    throw InputError("--memory-limit must be a size such as 512M or 4G, not " + text);
  const double factor = std::pow(rest == "b" ? 1000 : 1024, static_cast<double>(prefix + 1));
  return static_cast<std::uint64_t>(std::min(number * factor, 0x1p63));
}

/// Of the ranks, only the first prints and saves.
bool leads(const SolveOptions& options) {
  return options.cluster == nullptr || options.cluster->rank() == 0;
}

ExitStatus solve_file(const SolveRequest& request) {
  const Game game = read_game(request.game, request.reading);
  const SolveOptions options = watched(request.options, leads(request.options));
  const auto deliver = [&](auto solution) {
    if (!leads(options)) return answered;
    solution.take_labels(game);
    print(request.json ? to_json(solution) + "\n"
                       : format_summary(solution) + format_details(solution));
    if (options.checkpoint) options.checkpoint(solution);
    return solution.status == Status::converged ? answered : limit_or_failed_check;
  };
  if (request.reading.exact) return deliver(solve_exact(game, options));
  if (request.max_entropy) return deliver(solve_max_entropy(game.payoffs, options));
  return deliver(game.sparse ? solve(*game.sparse, options) : solve(game.payoffs, options));
}

ExitStatus run(SolveRequest request, Cluster* cluster) {
  if (request.reading.exact && request.max_entropy)
    throw InputError("choose --exact or --max-entropy: the greatest entropy may be irrational");
  const bool plain = !request.reading.exact && !request.max_entropy;
  if (cluster != nullptr && !plain)
    throw InputError("--exact and --max-entropy run in one process");
  request.reading.keep_sparse = plain;
  SolveOptions& options = request.options;
  options.cluster = cluster;
  if (!request.memory_limit.empty()) options.memory_limit = parse_bytes(request.memory_limit);
  // A rank reads only its own rows, so it copies none. Nor is a large file copied: that can take
  // longer than the solve, and no later job depends on it.
  constexpr std::uint64_t memory_for_reading = 512 << 20;
  request.reading.memory_limit =
      cluster != nullptr
          ? 0
          : std::min(memory_for_reading, options.memory_limit.value_or(memory_for_reading));
  std::optional<Solution> start;
  if (!request.start.empty()) options.start = &start.emplace(read_start(request.start));
  if (!request.checkpoint.empty()) {
    options.checkpoint = [](const Solution&) {};
    if (leads(options)) options.checkpoint = CheckpointFile(request.checkpoint, {request.game});
  }
  return solve_file(request);
}

Command solve_command() {
  const auto request = std::make_shared<SolveRequest>();
  SolveOptions& options = request->options;
  return {
      "solve", "Find a zero-sum game's value and optimal strategies, with bounds that prove them",
      "hannan solve examples/penalty_kicks.csv",
      with_table_arguments(
          {{"GAME", &request->game,
            "The row player's gains: a table, .npy, .nfg or .mtx file, or -"},
           {"--tol", &options.tol,
            "The gap to reach, as a fraction of the payoff range (1e-9; with a rule, 1e-3)"},
           {"--method", &options.method, "auto, or a rule of `learn` to play against itself"},
           {"--minimize", &options.minimize, "Read the entries as the row player's losses"},
           {"--exact", &request->reading.exact,
            "Give the value and strategies as fractions, proved in rational arithmetic"},
           {"--max-entropy", &request->max_entropy,
            "Of all the optimal strategies, give those of greatest entropy"},
           time_limit_argument(options.time_limit),
           {"--start", &request->start,
            "Start from this result or checkpoint; rows and columns may have been added"},
           {"--checkpoint", &request->checkpoint, "Keep the best answer so far in this file"},
           {"--checkpoint-interval", &options.checkpoint_interval, "Seconds between saves (60)"},
           {"--memory-limit", &request->memory_limit,
            "What the solver may allocate, such as 512M or 4G (what the machine has left)"},
           {"--mpi", &request->mpi, "Share the game among srun's tasks; mpirun needs no flag"},
           {"--threads", &options.threads, "Threads for the solver (every core)"}},
          request->reading, request->json),
      [request] {
        return with_ranks(request->mpi, request->game,
                          [&](Cluster* ranks) { return run(*request, ranks); });
      }};
}

const Registration solve_registration(1, solve_command);

}  // namespace
}  // namespace hannan::cli
