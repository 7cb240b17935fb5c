#include "entropy/near_optimal.h"

#include <algorithm>

#include "base/random.h"
#include "matrix/forbidden_moves.h"

namespace hannan::entropy {

NearOptimalSet::NearOptimalSet(const matrix::PayoffMatrix& matrix, Side side,
                               const std::vector<double>& optimal, double value, double slack,
                               RunControl& run)
    : run_(run) {
  const Index size = std::ssize(optimal);
  set_ = {Eigen::Map<const Vector>(optimal.data(), size), {Vector::Ones(size)}, {}, slack};
  PerSide<Actions> line;
  line[side] = all_actions(optimal.size());
  double shortfall = 0;
  for (std::size_t reply = 0; reply < matrix.shape()[other(side)]; ++reply) {
    line[other(side)] = {reply};
    const std::vector<double> entries = copy_of(matrix, line, {1, value});
    const Vector advantages = sign(side) * Eigen::Map<const Vector>(entries.data(), size);
    if (advantages.minCoeff() >= 0) continue;
    set_.inequalities.push_back(advantages);
    shortfall =
        std::max(shortfall, -advantages.dot(set_.member) - rounding_in(advantages, set_.member));
    run.count(10 * entries.size());
  }
  for (Vector& inequality : set_.inequalities) inequality.array() += shortfall + slack;
  const Vector greatest = nearest_member(set_, Vector::Zero(size), run);
  greatest_.assign(greatest.begin(), greatest.end());
}

// A threat's probability is as small as a trace, but gains far more.
std::vector<double> NearOptimalSet::without_traces() const {
  constexpr double trace = 1e-9;
  constexpr double slacks_gained = 100;
  Vector gains = Vector::Zero(set_.member.size());
  for (const Vector& inequality : set_.inequalities) gains = gains.cwiseMax(inequality);
  std::vector<double> strategy = greatest_;
  for (Index k = 0; k < gains.size(); ++k) {
    if (strategy[k] < trace && strategy[k] * gains[k] < slacks_gained * set_.slack) strategy[k] = 0;
  }
  return strategy;
}

// Priors to either side of a member, in a random direction, both have it as their nearest only if
// there is no other. They also pull up what it hardly plays.
bool NearOptimalSet::is_within(double distance) {
  const Eigen::Map<const Vector> centre(greatest_.data(), set_.member.size());
  const auto is_near = [&](const Vector& member) {
    return (member - centre).lpNorm<Eigen::Infinity>() <= distance;
  };
  if (!is_near(set_.member)) return false;
  Random random;
  Vector tilt(centre.size());
  for (double& amount : tilt) amount = 2 * random.uniform() - 1;
  const Vector logs = centre.array().max(0.1 / static_cast<double>(centre.size())).log();
  return is_near(nearest_member(set_, logs + tilt, run_)) &&
         is_near(nearest_member(set_, logs - tilt, run_));
}

}  // namespace hannan::entropy
