import numpy as np
import pandas as pd
import pytest

import hannan
import textbook

GAME = np.random.default_rng(0).uniform(-1, 1, (4, 5))
OPPONENTS = ["best-response", "fictitious-play", "uniform", "adahedge", "exp3"]


@pytest.mark.parametrize("shape", [(4, 5), (701, 603), (30_001, 5)])
def test_self_play_matches_a_plain_loop(shape):
    game = np.random.default_rng(0).uniform(-1, 1, shape)
    row, column = textbook.mwu(shape[0], 0.1), textbook.regret_matching(shape[1])
    pairs = [(next(row), next(column))]
    for _ in range(199):
        x, y = pairs[-1]
        pairs.append((row.send(game @ y), column.send(-x @ game)))
    x, y = (np.mean(side, axis=0) for side in zip(*pairs, strict=True))
    earned = np.mean([p @ game @ q for p, q in pairs])
    result = hannan.play(game, "mwu:0.1", "regret-matching", 200)
    assert result.row.average_strategy == pytest.approx(x)
    assert result.column.average_strategy == pytest.approx(y)
    assert result.row.average_payoff == pytest.approx(earned)
    assert result.row.average_regret == pytest.approx((game @ y).max() - earned)
    assert (result.lower, result.upper) == pytest.approx(((x @ game).min(), (game @ y).max()))
    assert result.gap == pytest.approx(result.row.average_regret + result.column.average_regret)


@pytest.mark.parametrize("sampled", [False, True])
@pytest.mark.parametrize("opponent", OPPONENTS)
@pytest.mark.parametrize("rule", hannan.learner_rules + hannan.bandit_rules)
def test_any_rule_against_any_opponent(rule, opponent, sampled):
    game = 1000 + 50 * GAME
    result = hannan.play(game, rule, opponent, 3000, sampled=sampled)
    assert (result.row.trace.average_regret <= result.row.trace.regret_bound + 1e-9).all()
    assert result.lower - 1e-9 <= hannan.solve(game).value <= result.upper + 1e-9


def test_minimize_mirrors_the_game():
    gains, losses = hannan.play(GAME), hannan.play(-GAME, minimize=True)
    assert np.array_equal(gains.row.average_strategy, losses.row.average_strategy)
    assert (losses.lower, losses.upper) == (-gains.upper, -gains.lower)


def test_best_response_sees_this_rounds_mix_and_follow_the_leader_loses_to_it():
    result = hannan.play([[1, -1], [-1, 1]], "fictitious-play", "best-response", 1000)
    assert (result.row.average_payoff, result.row.regret_bound) == (-1, None)
    assert result.row.average_regret == pytest.approx(1)


def test_fixed_recorded_and_callback_players():
    frame = pd.DataFrame(GAME, index=list("abcd"))
    seen = []

    def copycat(round, move):
        seen.append((round, move))
        return 0 if move is None else move.argmax()

    result = hannan.play(frame, hannan.Recorded(["b", 2]), copycat, 5)
    assert list(result.row.average_strategy) == [0, 0.6, 0.4, 0]
    assert list(result.column.average_strategy) == [0.2, 0.4, 0.4, 0, 0]
    assert (seen[0], seen[1][0], list(seen[1][1])) == ((0, None), 1, [0, 1, 0, 0])
    result = hannan.play(frame, [0.5, 0, 0, 0.5], "uniform", 40000, sampled=True, seed=3)
    assert result.row.average_strategy == pytest.approx([0.5, 0, 0, 0.5], abs=0.01)
    with pytest.raises(ZeroDivisionError):
        hannan.play(GAME, lambda *_: 1 / 0)


def test_seeds_repeat():
    runs = [hannan.play(GAME, "exp3", sampled=True, seed=seed).gap for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


def test_a_learner_of_ones_own_goes_on_learning():
    learner = hannan.learner("hedge", 4)
    first = hannan.play(GAME, learner, "uniform", 100)
    assert first.row.average_regret == pytest.approx(learner.average_regret)
    assert hannan.play(GAME, learner, "uniform", 100).row.regret_bound is None
    with pytest.raises(ValueError, match="its range"):
        hannan.play(5 * GAME, learner)
    assert learner.rounds == 200


@pytest.mark.parametrize(
    ("player", "reason"),
    [
        ("nope", "the players are"),
        ([1, 0], "4 probabilities"),
        ([1, 1, 0, 0], "sum to 2"),
        (hannan.Recorded([4]), "index below 4"),
        ("uniform:0.1", "no step"),
    ],
)
def test_bad_players(player, reason):
    with pytest.raises(ValueError, match=reason):
        hannan.play(GAME, player)


def test_swap_regret_reaches_a_correlated_equilibrium_where_hedge_need_not():
    a, b = np.roll(np.eye(3), 1, axis=1), np.roll(np.eye(3), 1, axis=0)  # Shapley's game
    a[0, 0] = 0.1
    gaps = {}
    for rule in "swap-regret", "hedge":
        result = hannan.play(a, rule, rule, 100000, column_payoffs=b)
        joint = result.joint_play
        swaps = [joint @ a.T, joint.T @ b]  # [action played, action instead]
        correlated = max((s.max(1) - np.diag(s)).sum() for s in swaps)
        coarse = max(0, *(s.sum(0).max() - np.trace(s) for s in swaps))
        assert result.correlated_gap == pytest.approx(correlated)
        assert result.coarse_correlated_gap == pytest.approx(coarse)
        assert coarse <= result.row.regret_bound
        gaps[rule] = correlated
    assert gaps["swap-regret"] < 0.01 < 0.1 < gaps["hedge"]
