#include "rational/integer_game.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "hannan/error.h"

namespace hannan::rational {
namespace {

constexpr std::size_t most_entries = 50'000'000;  // so that no support is too long for wide_dot
constexpr std::size_t longest_entry = 100'000;

template <class Real>
void read_shortest_decimal(Real entry, Rational& number) {
  if (std::abs(entry) <= 2 / std::numeric_limits<Real>::epsilon() && entry == std::trunc(entry)) {
    number = static_cast<long>(entry);
    return;
  }
  std::array<char, 32> text{};
  const auto written =
      std::to_chars(text.data(), text.data() + text.size(), entry, std::chars_format::scientific);
  parse_rational({text.data(), written.ptr}, number);
}

void read_entry(const Game& game, std::size_t row, std::size_t column, Rational& number) {
  try {
    if (!game.exact_entries.empty()) {
      const std::string& text = game.exact_entries[row * game.payoffs.columns + column];
      if (text.size() > longest_entry)
        throw InputError(fmt::format("an exact entry is limited to {} characters", longest_entry));
      parse_rational(text, number);
    } else if (std::holds_alternative<const float*>(game.payoffs.entries)) {
      read_shortest_decimal(static_cast<float>(game.payoffs(row, column)), number);
    } else {
      read_shortest_decimal(game.payoffs(row, column), number);
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("at row {}, column {} (counting from 1), {}", row + 1, column + 1,
                                 error.what()));
  }
}

void check_shape(const Game& game) {
  const std::size_t rows = game.payoffs.rows;
  const std::size_t columns = game.payoffs.columns;
  if (game.sparse) throw InputError("an exact answer needs a dense game");
  if (rows == 0 || columns == 0)
    throw InputError(fmt::format("the game is empty: it is {} x {}", rows, columns));
  if (rows > most_entries / columns) {
    throw InputError(
        fmt::format("an exact answer is limited to {} entries, but the game is {} x {}",
                    most_entries, rows, columns));
  }
  if (!game.exact_entries.empty() && game.exact_entries.size() != rows * columns) {
    throw InputError(fmt::format("a {} x {} game cannot have {} exact entries", rows, columns,
                                 game.exact_entries.size()));
  }
}

Fractions over_one_denominator(const std::vector<Rational>& numbers, MemoryLedger& memory,
                               RunControl& run) {
  Integer common = 1;
  for (const Rational& number : numbers) {
    run.count(10 * words(common));
    if (mpz_divisible_p(common.get_mpz_t(), number.get_den_mpz_t()) != 0) continue;
    MemoryLedger(memory).take_integers(numbers.size(), words(common) + words(number.get_den()));
    common = lcm(common, number.get_den());
  }
  Integers numerators(numbers.size());
  for (std::size_t k = 0; k < numbers.size(); ++k) {
    const Integer& numerator = numbers[k].get_num();
    memory.take_integers(1, words(common) + words(numerator));
    run.count(10 * words(common) * words(numbers[k]));
    if (numerator == 0) continue;
    const Integer& own = numbers[k].get_den();
    numerators[k] = own == common ? numerator : Integer(common / own * numerator);
  }
  return {std::move(numerators), std::move(common)};
}

}  // namespace

template <class Read>
void IntegerGame::read_rows(const MatrixView& shape, RunControl& run, const Read& read) {
  constexpr std::size_t usual_words = 4;
  memory_.take_integers(2 * shape.columns, usual_words);
  std::vector<Rational> row(shape.columns);
  rows_.reserve(shape.rows);
  for (std::size_t i = 0; i < shape.rows; ++i) {
    memory_.take_integers(2, usual_words);
    for (std::size_t j = 0; j < row.size(); ++j) {
      read(i, j, row[j]);
      if (words(row[j]) > usual_words) memory_.take_integers(2, words(row[j]));
      run.count(50 * words(row[j]));
    }
    rows_.push_back(over_one_denominator(row, memory_, run));
  }
}

IntegerGame::IntegerGame(const Game& game, bool minimize, const MemoryLedger& memory,
                         RunControl& run)
    : memory_(memory) {
  check_shape(game);
  read_rows(game.payoffs, run, [&](std::size_t i, std::size_t j, Rational& number) {
    read_entry(game, i, j, number);
    if (minimize) number.get_num() = -number.get_num();
  });
}

IntegerGame::IntegerGame(const MatrixView& payoffs, const MemoryLedger& memory, RunControl& run)
    : memory_(memory) {
  read_rows(payoffs, run,
            [&](std::size_t i, std::size_t j, Rational& number) { number = payoffs(i, j); });
}

Integer IntegerGame::weighted_sum(Side side, const Integers& weights, std::size_t reply,
                                  RunControl& run) const {
  Integer sum;
  for (std::size_t action = 0; action < weights.size(); ++action) {
    if (weights[action] == 0) continue;
    const Integer& numerator = entry(side, action, reply);
    add_product(sum, weights[action], numerator);
    run.count(10 + words(weights[action]) * words(numerator));
  }
  return sum;
}

Rational IntegerGame::guarantee(Side side, std::vector<Rational> strategy, RunControl& run) const {
  MemoryLedger memory = memory_;
  for (std::size_t action = 0; action < strategy.size(); ++action) {
    memory.take_integers(1, words(strategy[action]) + words(scale(side, action)));
    strategy[action] /= scale(side, action);
  }
  const Integers weights = over_one_denominator(strategy, memory, run).numerators;
  Integer total;
  for (std::size_t action = 0; action < weights.size(); ++action)
    add_product(total, weights[action], scale(side, action));

  Integer worst;
  Integer worst_scale;
  for (std::size_t reply = 0; reply < actions(other(side)); ++reply) {
    Integer sum = weighted_sum(side, weights, reply, run);
    const Integer& reply_scale = scale(other(side), reply);
    if (reply == 0 || sign(side) * cmp(sum * worst_scale, worst * reply_scale) < 0) {
      worst = std::move(sum);
      worst_scale = reply_scale;
    }
  }
  return ratio(worst, worst_scale * total);
}

}  // namespace hannan::rational
