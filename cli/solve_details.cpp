#include "solve_details.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "terminal.h"

namespace hannan::cli {
namespace {

using Labels = std::vector<std::string>;

/// A line for each of the first actions, with its cell before its name.
template <class Cell>
std::string listing(std::string_view title, std::vector<std::size_t> actions, const Labels& labels,
                    Cell cell) {
  constexpr std::size_t most_shown = 20;
  if (actions.empty()) return "";
  const std::size_t hidden = actions.size() - std::min(actions.size(), most_shown);
  actions.resize(actions.size() - hidden);
  std::size_t width = 0;
  for (const std::size_t action : actions) width = std::max(width, cell(action).size());
  std::string text = fmt::format("\n{}\n", title);
  for (const std::size_t action : actions) {
    text += fmt::format("  {:>{}}  {}\n", cell(action), width,
                        labels.empty() ? std::to_string(action + 1) : printable(labels[action]));
  }
  if (hidden > 0) text += fmt::format("  and {} more; --json lists them all\n", hidden);
  return text;
}

std::string fractions(std::string_view player, const Labels& strategy, const Labels& labels) {
  constexpr std::size_t longest_shown = 80;
  std::vector<std::size_t> played;
  for (std::size_t action = 0; action < strategy.size(); ++action) {
    if (strategy[action].size() > longest_shown)
      return fmt::format("\n{} player's fractions are long; --json lists them.\n", player);
    if (strategy[action] != "0") played.push_back(action);
  }
  return listing(fmt::format("{} player, exactly", player), played, labels,
                 [&](std::size_t action) { return strategy[action]; });
}

std::string unused(std::string_view noun, const std::vector<double>& strategy,
                   const std::vector<double>& shortfalls, const Labels& labels) {
  std::vector<std::size_t> actions;
  for (std::size_t action = 0; action < strategy.size(); ++action) {
    if (strategy[action] == 0) actions.push_back(action);
  }
  std::stable_sort(actions.begin(), actions.end(), [&](std::size_t a, std::size_t b) {
    return static_cast<float>(shortfalls[a]) < static_cast<float>(shortfalls[b]);
  });
  return listing(fmt::format("What each unused {} would lose", noun), actions, labels,
                 [&](std::size_t action) { return fmt::format("{:.6g}", shortfalls[action]); });
}

/// A bound in three digits, rounded in the direction of `away`.
std::string outward(double bound, double away) {
  const double unit = std::pow(10, std::floor(std::log10(std::abs(bound))) - 2);
  return fmt::format("{:.3g}",
                     std::isnormal(unit) ? away * std::ceil(away * bound / unit) * unit : bound);
}

/// The value in as many digits as both bounds round to, and so it must too.
std::string proven_digits(const Solution& solution) {
  const double size = std::abs(solution.value);
  // Enough digits to show a small game on top of a large constant.
  for (int digits = size >= 1e4 && size < 1e15 ? 15 : 10; digits > 0; --digits) {
    const auto rounded = [digits](double number) { return fmt::format("{:.{}g}", number, digits); };
    if (rounded(solution.lower) == rounded(solution.upper)) return rounded(solution.value);
  }
  const double reach = std::max(-solution.lower, solution.upper);
  if (solution.status == Status::converged && solution.lower <= 0 && solution.upper >= 0 &&
      reach < 5e-7)
    return "0";
  return fmt::format("between {} and {}", outward(solution.lower, -1), outward(solution.upper, 1));
}

}  // namespace

std::string format_summary(const Solution& solution) {
  return fmt::format("Value   {}  (the row player's {})\n", proven_digits(solution),
                     solution.minimize ? "loss" : "gain") +
         fmt::format("Bounds  [{}, {}], gap {:.2g}\n", solution.lower, solution.upper,
                     solution.gap) +
         fmt::format("Status  {} in {:.2f} ms, {} x {} game\n", to_string(solution.status),
                     1000 * solution.seconds, solution.row_strategy.size(),
                     solution.column_strategy.size()) +
         format_notes(solution.notes) +
         format_strategy("Row player", solution.row_strategy, solution.row_labels) +
         format_strategy("Column player", solution.column_strategy, solution.column_labels);
}

std::string format_details(const ExactSolution& solution) {
  if (!solution.exact) return "\nStopped before the exact answer was proved.\n";
  return fmt::format("\nExact value  {}\n", solution.exact->value) +
         fractions("Row", solution.exact->row_strategy, solution.row_labels) +
         fractions("Column", solution.exact->column_strategy, solution.column_labels);
}

std::string format_details(const MaxEntropySolution& solution) {
  if (!solution.unique) return "\nStopped before the greatest entropy was reached.\n";
  return unused("row", solution.row_strategy, solution.row_shortfalls, solution.row_labels) +
         unused("column", solution.column_strategy, solution.column_shortfalls,
                solution.column_labels) +
         (*solution.unique
              ? "\nThe equilibrium is unique.\n"
              : "\nThe equilibrium is not unique; this one has the greatest entropy.\n");
}

}  // namespace hannan::cli
