// Tables of payoffs, in any encoding. The input's length chooses the options.

#include <array>

#include "games.h"

void hannan::fuzz::try_input(std::string_view bytes) {
  attempt([&] { check_game(bytes, {}); });
  constexpr std::array<std::optional<bool>, 3> answers{std::nullopt, true, false};
  constexpr std::array<std::optional<char>, 3> marks{std::nullopt, '.', ','};
  const std::size_t choice = bytes.size();
  check_game(bytes, {answers[choice % 3], answers[choice / 3 % 3], marks[choice / 9 % 3]});
}
