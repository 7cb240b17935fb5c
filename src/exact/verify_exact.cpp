#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/numbers.h"
#include "exact/steps.h"
#include "hannan/error.h"
#include "hannan/exact.h"
#include "io/input_file.h"
#include "io/mapping.h"

namespace hannan {
namespace exact {
namespace {

Rational parse(std::string_view name, const std::string& text, MemoryLedger& memory) {
  memory.take_integers(2, text.size() / 16);  // a word has 19 digits
  Rational number;
  try {
    parse_rational(text, number);
  } catch (const InputError& error) {
    throw InputError(fmt::format("in the exact {}, {}", name, error.what()));
  }
  number.canonicalize();
  memory.take_integers(1, words(number));
  return number;
}

bool agrees(double rounded, const Rational& number) {
  const double nearest = to_double(number);
  return rounded == nearest || std::abs(rounded - nearest) <= 1e-12 * std::abs(rounded);
}

/// Nothing unless the texts are a distribution over the actions.
std::optional<std::vector<Rational>> read_strategy(std::string_view name,
                                                   const std::vector<std::string>& texts,
                                                   std::size_t actions, MemoryLedger& memory,
                                                   std::vector<std::string>& problems) {
  if (texts.size() != actions) {
    problems.push_back(fmt::format("the exact {} has {} entries, but the game has {} such actions",
                                   name, texts.size(), actions));
    return std::nullopt;
  }
  std::vector<Rational> strategy;
  strategy.reserve(actions);
  Rational total;
  for (const std::string& text : texts) {
    total += strategy.emplace_back(parse(name, text, memory));
    memory.take_integers(0, words(total));
    if (strategy.back() >= 0) continue;
    problems.push_back(fmt::format("entry {} of the exact {} is negative", strategy.size(), name));
    return std::nullopt;
  }
  if (total == 1) return strategy;
  problems.push_back(
      fmt::format("the exact {} sums to {}, not 1", name, io::excerpt(total.get_str())));
  return std::nullopt;
}

}  // namespace
}  // namespace exact

Verification verify_exact(const Game& game, const ExactSolution& claimed) {
  using namespace exact;
  const io::UnchangedInput unchanged(game.payoffs);
  if (!claimed.exact) return verify(game.payoffs, claimed);
  RunControl run;
  const IntegerGame integers(game, claimed.minimize, MemoryLedger(), run);
  MemoryLedger memory = integers.memory();
  const Rational value = parse("value", claimed.exact->value, memory);
  Verification result{false, -infinity, infinity, {}};
  for (const Side side : both_sides) {
    const bool rows = side == row_side;
    const std::string_view name = rows ? "row_strategy" : "column_strategy";
    auto strategy =
        read_strategy(name, rows ? claimed.exact->row_strategy : claimed.exact->column_strategy,
                      integers.actions(side), memory, result.problems);
    if (!strategy) continue;
    if (!std::ranges::equal(rows ? claimed.row_strategy : claimed.column_strategy, *strategy,
                            agrees))
      result.problems.push_back(fmt::format("{} is not the exact one rounded", name));
    const Rational proved =
        (claimed.minimize ? -1 : 1) * integers.guarantee(side, std::move(*strategy), run);
    const bool from_below = rows != claimed.minimize;
    (from_below ? result.lower : result.upper) =
        to_double(proved, from_below ? Rounding::down : Rounding::up);
    if (from_below ? proved < value : proved > value) {
      result.problems.push_back(
          fmt::format("the exact value is given as {}, but the exact {} only guarantees {}",
                      io::excerpt(value.get_str()), name, io::excerpt(proved.get_str())));
    }
  }
  if (!agrees(claimed.value, value))
    result.problems.push_back(
        fmt::format("the value {} is not the exact one rounded", claimed.value));
  if (!(claimed.lower <= to_double(value, Rounding::down) &&
        claimed.upper >= to_double(value, Rounding::up))) {
    result.problems.push_back(fmt::format("the exact value is not between lower {} and upper {}",
                                          claimed.lower, claimed.upper));
  }
  result.valid = result.problems.empty();
  return result;
}

}  // namespace hannan
