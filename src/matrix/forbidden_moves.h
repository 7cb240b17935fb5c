#pragma once

// A huge entry, such as 1e12, is a marker: it forbids the move to the player who would lose it. The
// reply that makes an action lose a marker is its threat, and needs only a tiny probability. An
// action is forbidden if one of its threats is allowed, and allowed if all of them are forbidden.
// On a cycle of threats it is neither, and markers may be played against each other.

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
  explicit EntrySizes(const MatrixView& payoffs);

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

/// Makes a smaller game whose entries can be pivoted on, and turns its strategies into the whole's.
class ForbiddenMoves {
 public:
  /// The entries go row by row, and must outlive this. `sizes` has a marker.
  ForbiddenMoves(std::span<const double> entries, PerSide<std::size_t> shape,
                 const EntrySizes& sizes);

  /// False if a player has only forbidden actions, or the smaller game would be the same.
  [[nodiscard]] bool change_the_game() const { return changed_; }
  /// Whether the smaller game is just that between the allowed actions, and so has no marker.
  [[nodiscard]] bool all_left_out() const { return all_left_out_; }
  [[nodiscard]] bool have_a_cycle() const { return cyclic_; }

  [[nodiscard]] PerSide<std::size_t> smaller_shape() const {
    return {kept_[row_side].size(), kept_[column_side].size()};
  }
  /// Row by row.
  [[nodiscard]] std::vector<double> smaller_game() const;
  /// From optimal strategies of the smaller game, and its value.
  [[nodiscard]] Strategies expand(const Strategies& mixes, double value) const;

 private:
  enum class Fate : std::uint8_t { open, allowed, forbidden };
  struct Move {
    std::vector<std::uint32_t> threats;
    std::vector<std::uint32_t> victims;  ///< the replies that it threatens
    Fate fate = Fate::open;
    std::size_t threat = 0;  ///< if it is forbidden, the allowed one that costs it most
    double loss = 0;         ///< to that threat
    double unit = 1;         ///< the cap over its largest marker, or 1 if that is less
    bool left_out = false;
  };

  [[nodiscard]] double gain(Side side, std::size_t action, std::size_t reply) const;
  void decide_fates();
  void weigh(Side side, std::size_t action);
  void deter(Side side, Strategies& strategies, double value) const;

  std::span<const double> entries_;
  double usual_;
  double cap_;
  PerSide<std::vector<Move>> moves_;
  PerSide<Actions> kept_;
  bool changed_ = false;
  bool all_left_out_ = true;
  bool cyclic_ = false;
};

}  // namespace hannan::matrix
