// The parametric self-dual simplex method, which starts from any basis. Each variable that the
// first basis decides may go a random distance times t below 0. For a large t that basis is
// optimal, and each pivot keeps a basis optimal down to a smaller t, until 0. As the distances are
// random, ties in the game cause no cycling.

#include <algorithm>
#include <optional>
#include <utility>

#include "base/random.h"
#include "rational/pivoting.h"

namespace hannan::rational {
namespace {

/// A variable of a point of `side`, and the t or the step at which it reaches its bound.
struct Blocker {
  Side side;
  Variable variable;
  Integer numerator;
  Integer denominator;  ///< positive

  [[nodiscard]] bool sooner_than(const Blocker& that) const {
    return numerator * that.denominator < that.numerator * denominator;
  }
};

bool is_feasible(const Point& point) {
  return std::ranges::all_of(point.variables, [](const Integers& numbers) {
    return std::ranges::all_of(numbers, [](const Integer& n) { return n >= 0; });
  });
}

class Pivoter {
 public:
  Pivoter(const IntegerGame& game, const Threads& threads, RunControl& run)
      : game_(game), threads_(threads), run_(run) {}

  /// The next basis after one whose points are not both feasible.
  PerSide<Candidates> pivot(const Basis& basis, const std::vector<Point>& points) {
    if (distances_.empty()) draw_distances(basis);
    std::vector<Point> drifts = drifts_of(basis);
    Blocker leaving = last_to_be_feasible(basis, points, drifts);
    if (last_ && !leaving.sooner_than(*last_)) {  // a tie in spite of the randomness
      draw_distances(basis);
      drifts = drifts_of(basis);
      leaving = last_to_be_feasible(basis, points, drifts);
    }
    const Side side = other(leaving.side);
    const Blocker partner = ratio_test(basis, points[side], drifts[side], leaving);
    last_ = leaving;

    PerSide<Actions> members = basis.members();
    for (const auto [owner, action] : {leaving.variable, partner.variable}) {
      if (std::erase(members[owner], action) == 0) members[owner].push_back(action);
    }
    return {Candidates{members[row_side], members[row_side].size()},
            Candidates{members[column_side], members[column_side].size()}};
  }

 private:
  void draw_distances(const Basis& basis) {
    last_.reset();
    distances_ = {Point(game_, row_side), Point(game_, column_side)};
    // A slack is a sum of weights times numerators, so it is about that much larger than a weight.
    std::vector<std::size_t> lengths;
    for (const std::size_t row : basis.members()[row_side]) {
      for (const std::size_t column : basis.members()[column_side])
        lengths.push_back(bits(game_.entry(row_side, row, column)));
    }
    const std::size_t median = lower_median(std::move(lengths));
    for (Point& point : distances_) {
      for (const Variable k : basis.decided(point.side)) {
        const Integer distance = (1U << 30U) + random_.below(1U << 30U);
        point[k] = distance << (k.owner == point.side ? 0 : median);
      }
    }
  }

  /// How fast each decided variable's room above its bound grows with t.
  std::vector<Point> drifts_of(const Basis& basis) {
    std::vector<Point> drifts = distances_;
    for (Point& drift : drifts) {
      for (const Variable k : basis.decided(drift.side)) drift[k] = 0;
    }
    basis.complete(drifts, threads_, run_);
    for (Point& drift : drifts) {
      for (const Variable k : basis.decided(drift.side))
        drift[k] = distances_[drift.side][k] * drift.denominator - drift[k];
    }
    return drifts;
  }

  Blocker last_to_be_feasible(const Basis& basis, const std::vector<Point>& points,
                              const std::vector<Point>& drifts) {
    Blocker last{row_side, {}, 0, 1};
    for (const Side side : both_sides) {
      for (const Variable k : basis.decided(side)) {
        const Integer& variable = points[side][k];
        if (variable >= 0) continue;
        Blocker each{side, k, -variable * drifts[side].denominator,
                     drifts[side][k] * points[side].denominator};
        run_.count(400 * words(each.numerator));
        if (last.sooner_than(each)) last = std::move(each);
      }
    }
    return last;
  }

  /// The first variable to reach its bound as the complement of the leaving one rises.
  Blocker ratio_test(const Basis& basis, const Point& point, const Point& drift,
                     const Blocker& leaving) {
    std::vector<Point> edge{Point(game_, point.side)};
    edge[0][leaving.variable] = 1;
    basis.complete(edge, threads_, run_);
    const Rational t =
        ratio(leaving.numerator * point.denominator, leaving.denominator * drift.denominator);
    Blocker first{row_side, {}, 1, 0};  // at infinity
    for (const Variable k : basis.decided(point.side)) {
      const Integer& slope = edge[0][k];
      if (slope >= 0) continue;
      Blocker each{point.side, k, point[k] * t.get_den() + drift[k] * t.get_num(), -slope};
      run_.count(400 * words(each.numerator));
      if (each.sooner_than(first)) first = std::move(each);
    }
    return first;
  }

  const IntegerGame& game_;
  const Threads& threads_;
  RunControl& run_;
  Random random_;
  std::vector<Point> distances_;
  std::optional<Blocker> last_;
};

}  // namespace

std::vector<Point> optimal_points(const IntegerGame& game, PerSide<Candidates> candidates,
                                  const Threads& threads, RunControl& run,
                                  std::size_t most_pivots) {
  Pivoter pivoter(game, threads, run);
  for (std::size_t pivots = 0;; ++pivots) {
    const Basis basis(game, candidates, pivots > 0, run);
    std::vector<Point> points{Point(game, row_side, 1), Point(game, column_side, 1)};
    basis.complete(points, threads, run);
    if (std::ranges::all_of(points, is_feasible)) return points;
    if (pivots == most_pivots) throw Stopped{Status::stalled};
    candidates = pivoter.pivot(basis, points);
    ++run.standing.work.pivots;
  }
}

}  // namespace hannan::rational
