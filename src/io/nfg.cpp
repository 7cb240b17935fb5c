#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "io/game_readers.h"
#include "io/number.h"

namespace hannan {
namespace {

/// Braces, quoted strings and words. Commas count as white space.
class Tokens {
 public:
  explicit Tokens(const InputFile& file) : file_(file), text_(file.bytes) {}

  /// The next character, or 0 at the end.
  char peek() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  bool take(char brace) {
    if (peek() != brace) return false;
    ++at_;
    return true;
  }

  void expect(char brace) {
    if (!take(brace)) refuse_word(word(), fmt::format("\"{}\"", brace));
  }

  std::string_view word() {
    peek();
    const std::size_t start = at_;
    while (at_ < text_.size() && !is_space(text_[at_]) && (at_ == start || !is_mark(text_[at_])))
      ++at_;
    return text_.substr(start, at_ - start);
  }

  std::string quoted() {
    if (!take('"')) refuse_word(word(), "a name in quotes");
    std::string text;
    for (std::size_t at = at_; at < text_.size(); ++at) {
      if (text_[at] == '"') {
        at_ = at + 1;
        return text;
      }
      if (text_.substr(at).starts_with("\\\"") || text_.substr(at).starts_with("\\\\")) ++at;
      text += text_[at];
    }
    refuse("a quote opens here and never closes");
  }

  std::vector<std::string> names() {
    std::vector<std::string> list;
    expect('{');
    while (!take('}')) list.push_back(quoted());
    return list;
  }

  double payoff(std::string_view text) const {
    const auto number = parse_number(text);
    if (!number || !std::isfinite(*number)) refuse_word(text, "a finite payoff");
    return *number;
  }

  std::size_t whole_number(std::size_t least, std::size_t most, std::string_view what) {
    const std::string_view text = word();
    const double number = parse_number(text).value_or(-1);
    if (!(number >= static_cast<double>(least) && number <= static_cast<double>(most)) ||
        number != std::floor(number)) {
      refuse_word(text, fmt::format("{} from {} to {}", what, least, most));
    }
    return static_cast<std::size_t>(number);
  }

  [[noreturn]] void refuse(std::string_view reason) const {
    const auto before = text_.substr(0, at_);
    file_.refuse(1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')),
                 reason);
  }

  [[noreturn]] void refuse_word(std::string_view found, std::string_view expected) const {
    refuse(fmt::format("expected {}, but {}", expected,
                       found.empty() ? "the file ends" : "found " + excerpt(found)));
  }

 private:
  static bool is_space(char c) { return static_cast<unsigned char>(c) <= ' ' || c == ','; }
  static bool is_mark(char c) { return c == '{' || c == '}' || c == '"'; }

  const InputFile& file_;
  std::string_view text_;
  std::size_t at_ = 0;
};

struct Outcome {
  std::array<double, 2> payoffs{};
  std::string_view written = "0";  ///< the first player's
  double operator[](std::size_t player) const { return payoffs[player]; }
};

Outcome read_outcome(Tokens& tokens) {
  const std::string_view written = tokens.word();
  return {{tokens.payoff(written), tokens.payoff(tokens.word())}, written};
}

void read_players(Tokens& tokens) {
  tokens.word();  // NFG
  if (const auto version = tokens.word(); version != "1") tokens.refuse_word(version, "version 1");
  if (const auto kind = tokens.word(); kind != "R" && kind != "D")
    tokens.refuse_word(kind, "R or D");
  tokens.quoted();
  if (const std::size_t players = tokens.names().size(); players != 2) {
    tokens.refuse(fmt::format(
        "the game has {} players; only two-player constant-sum games can be solved", players));
  }
}

void read_actions(Tokens& tokens, Game& game) {
  tokens.expect('{');
  if (tokens.peek() == '{') {
    game.row_labels = tokens.names();
    game.column_labels = tokens.names();
    game.payoffs.rows = game.row_labels.size();
    game.payoffs.columns = game.column_labels.size();
    if (game.row_labels.empty() || game.column_labels.empty())
      tokens.refuse("a player has no actions");
  } else {
    constexpr std::size_t most = std::numeric_limits<std::uint32_t>::max();
    game.payoffs.rows = tokens.whole_number(1, most, "a number of actions");
    game.payoffs.columns = tokens.whole_number(1, most, "a number of actions");
  }
  tokens.expect('}');
  if (tokens.peek() == '"') tokens.quoted();  // the comment
}

/// Empty in the payoff form. Outcome 0 pays nothing.
std::vector<Outcome> read_outcomes(Tokens& tokens) {
  if (!tokens.take('{')) return {};
  std::vector<Outcome> outcomes(1);
  while (!tokens.take('}')) {
    tokens.expect('{');
    tokens.quoted();
    outcomes.push_back(read_outcome(tokens));
    tokens.expect('}');
  }
  return outcomes;
}

bool same_sum(Outcome a, Outcome b) {
  constexpr double rounding = 4 * std::numeric_limits<double>::epsilon();
  const double size = std::max({std::abs(a[0]), std::abs(a[1]), std::abs(b[0]), std::abs(b[1])});
  return std::abs((a[0] + a[1]) - (b[0] + b[1])) <= rounding * size;
}

}  // namespace

Game read_nfg(const InputFile& file, const ReadOptions& options) {
  Tokens tokens(file);
  Game game;
  read_players(tokens);
  read_actions(tokens, game);
  const std::vector<Outcome> outcomes = read_outcomes(tokens);
  const std::size_t rows = game.payoffs.rows;
  if (game.payoffs.columns > file.bytes.size() / rows) {
    tokens.refuse(
        fmt::format("the file is too short for {} x {} cells", rows, game.payoffs.columns));
  }

  const auto entries = std::make_shared<std::vector<double>>(rows * game.payoffs.columns);
  game.exact_entries.resize(options.exact ? entries->size() : 0);
  Outcome first{};
  for (std::size_t cell = 0; cell < entries->size(); ++cell) {
    const Outcome outcome =
        outcomes.empty()
            ? read_outcome(tokens)
            : outcomes[tokens.whole_number(0, outcomes.size() - 1, "an outcome number")];
    if (cell == 0) first = outcome;
    if (!same_sum(outcome, first)) {
      tokens.refuse(fmt::format(
          "the game is not constant-sum: the payoffs sum to {} at row 1, column 1 but to {} at row "
          "{}, column {}",
          first[0] + first[1], outcome[0] + outcome[1], cell % rows + 1, cell / rows + 1));
    }
    (*entries)[cell] = outcome[0];
    if (options.exact) {
      game.exact_entries[cell % rows * game.payoffs.columns + cell / rows] =
          exact_number(outcome.written);
    }
  }
  if (tokens.peek() != '\0') tokens.refuse_word(tokens.word(), "the end of the file");
  if (!same_sum(first, {})) {
    game.notes.push_back(
        fmt::format("The payoffs sum to {:.15g} in every cell; the value is the first player's.",
                    first[0] + first[1]));
  }
  game.payoffs.entries = entries->data();
  game.payoffs.order = Order::column_major;  // the first player's action varies fastest
  game.storage = entries;
  return game;
}

}  // namespace hannan
