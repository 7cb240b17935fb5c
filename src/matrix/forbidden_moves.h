#pragma once

// A huge entry, such as 1e12, is a marker: it forbids the move to the player who would lose it. The
// reply that makes an action lose a marker is its threat. The action's probability can then be no
// more than about 1 over that loss times the threat's own probability, which may be tiny too. On a
// cycle of threats this decides nothing, and markers may be played against each other.

#include <cstdint>
#include <optional>
#include <vector>

#include "matrix/payoff_matrix.h"

namespace hannan::matrix {

/// Payoffs up to this size are not suspected of being markers for standing out. It is likelier that
/// the entries far below them are rounding errors.
inline constexpr double everyday_size = 1000;

/// How the sizes of the entries that are not 0 are spread, to within a factor of 2.
struct EntrySizes {
  /// With `lesser_markers`, a gap of some hundreds above the usual size makes markers too.
  explicit EntrySizes(const MatrixView& payoffs, bool lesser_markers = false);

  /// The size from which an entry is a marker: about 1e8 times the usual one, or the next smaller.
  std::optional<double> marker;
  double usual = 0;  ///< the median of the others, if there are markers
  /// Where some entries are about 1000 times the next or more, and above an everyday size: the
  /// greatest of the rest. The value may hang on those however the large ones are played.
  std::optional<double> modest;
};

/// The entries between some rows and columns, row by row.
std::vector<double> copy_of(const PayoffMatrix& matrix, const PerSide<Actions>& actions,
                            AffineScaling scaling);
std::vector<double> copy_of(const PayoffMatrix& matrix, AffineScaling scaling = {});

/// A game between some of another's actions.
struct SmallerGame {
  [[nodiscard]] MatrixView view() const {
    return {entries.data(), actions[row_side].size(), actions[column_side].size()};
  }

  PerSide<Actions> actions;
  std::vector<double> entries;
};

/// Makes smaller games whose entries can be pivoted on, and turns their strategies into the
/// whole's.
class ForbiddenMoves {
 public:
  /// The entries go row by row, and must outlive this. `usual` is the size of those that are not
  /// markers.
  ForbiddenMoves(std::span<const double> entries, PerSide<std::size_t> shape, double usual);

  /// Whether each player has an action that is safe, so that the value is of the usual size.
  [[nodiscard]] bool leave_a_game() const;
  [[nodiscard]] bool have_a_cycle() const;
  /// Whether every action that risks a huge marker is so unlikely that it can threaten nothing.
  [[nodiscard]] bool can_be_left_out() const;
  /// Whether, what is more, no lesser marker is left, and threats cost next to nothing.
  [[nodiscard]] bool cost_nothing_to_deter() const;

  /// The game without those actions.
  [[nodiscard]] SmallerGame safe_game() const;
  /// With all markers cut down to 50 usual payoffs. It has the shrunk game's actions, and
  /// nearly its supports, which self-play finds much sooner.
  [[nodiscard]] SmallerGame gentle_game() const;
  /// With the unlikely actions' markers shrunk. The value must be within `doubt` of the guess.
  [[nodiscard]] SmallerGame shrunk_game(double value, double doubt) const;
  /// From optimal strategies of either, and its value.
  [[nodiscard]] Strategies expand(const SmallerGame& game, const Strategies& mixes,
                                  double value) const;
  /// What these strategies put on actions that were shrunk. Times the doubt, it is their error.
  [[nodiscard]] double shrunk_share(const SmallerGame& game, const Strategies& mixes) const;

 private:
  /// Sizes are in powers of 2: of markers over the usual payoff, and of probabilities below 1.
  struct Threat {
    std::uint32_t reply;
    int size;
  };
  struct Move {
    std::vector<Threat> threats;
    int least_depth = 0;     ///< of its probability, with its threats as unlikely as they may be
    int most_depth = 0;      ///< and as likely
    std::size_t threat = 0;  ///< the reply that sets the least
    int gain_depth = 0;      ///< of the most that it can add to a reply's loss, in that one's units

    [[nodiscard]] bool is_negligible(int depth) const {
      return least_depth >= depth && gain_depth >= depth;
    }
    [[nodiscard]] bool is_on_cycle() const;
    [[nodiscard]] double share() const;
  };

  [[nodiscard]] double gain(Side side, std::size_t action, std::size_t reply) const;
  bool deepen(Side side);
  [[nodiscard]] SmallerGame game_above(int depth) const;
  bool deter(Side side, const Actions& kept, Strategies& strategies, double value) const;

  std::span<const double> entries_;
  double usual_;
  PerSide<std::vector<Move>> moves_;
};

}  // namespace hannan::matrix
