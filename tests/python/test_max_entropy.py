import os

import numpy as np
import pytest
from scipy.optimize import brentq, linprog

import games
import hannan

CASES = int(os.environ.get("HANNAN_CASES", 60))
RPS = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])


def most_over_optimal_strategies(objective, gains, value):
    lp = linprog(-objective, -gains.T, [1e-12 - value] * gains.shape[1], [[1] * len(gains)], [1])
    return -lp.fun


def checked(game, **options):
    """Solves, and checks with linear programs that no optimal strategy has more entropy."""
    s = hannan.solve(game, max_entropy=True, **options)
    assert s.status == "converged" and hannan.verify(game, s)
    game, value = (-game, -s.value) if s.minimize else (game, s.value)
    widths = []
    for x, gains, v in (s.row_strategy, game, value), (s.column_strategy, -game.T, -value):
        assert most_over_optimal_strategies(1.0 * (x == 0), gains, v) < 1e-6
        gradient = -np.log(x + (x == 0))
        assert most_over_optimal_strategies(gradient, gains, v) < gradient @ x + 1e-6
        direction = np.random.default_rng(0).normal(size=len(x))
        widths.append(
            sum(most_over_optimal_strategies(d, gains, v) for d in (direction, -direction))
        )
    assert s.unique == (max(widths) < 1e-6)
    assert s.row_shortfalls == pytest.approx(value - game @ s.column_strategy, abs=1e-8)
    assert s.column_shortfalls == pytest.approx(s.row_strategy @ game - value, abs=1e-8)
    return s


def test_clones_share_evenly():
    s = checked(RPS[np.ix_([0, 1, 2, 2], [0, 0, 0, 1, 2])])
    assert s.row_strategy == pytest.approx([1 / 3, 1 / 3, 1 / 6, 1 / 6], abs=1e-14)
    assert s.column_strategy == pytest.approx([1 / 9] * 3 + [1 / 3] * 2, abs=1e-14)
    assert s.unique is False


def test_a_dominant_action_takes_everything():
    s = checked(np.array([[0, 1, 2], [-1, 0, 1], [-2, -1, 0]]))
    assert (list(s.row_strategy), list(s.row_shortfalls), s.unique) == ([1, 0, 0], [0, 1, 2], True)


def test_a_tied_action_that_no_optimal_strategy_plays_gets_exactly_nothing():
    s = checked(np.array([[0, 0], [0, -1]]))
    assert list(s.row_strategy) == [1, 0]
    assert s.column_strategy == pytest.approx([0.5, 0.5])


def test_a_binding_inequality_gives_an_exponential_family():
    advantage = np.arange(30.0) - 28.5
    tilted = lambda rate: np.exp(rate * advantage) / np.exp(rate * advantage).sum()  # noqa: E731
    rate = brentq(lambda rate: tilted(rate) @ advantage, 0, 5, xtol=1e-15)
    s = hannan.solve(np.c_[np.zeros(30), advantage], max_entropy=True)
    assert s.row_strategy == pytest.approx(tilted(rate), rel=1e-9, abs=0)


@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (300, 200), (20_000, 2)])
def test_a_constant_game_is_played_uniformly(shape):
    s = hannan.solve(np.full(shape, 0.3), max_entropy=True)
    assert s.row_strategy == pytest.approx(np.full(shape[0], 1 / shape[0]))
    assert s.column_strategy == pytest.approx(np.full(shape[1], 1 / shape[1]))
    assert s.unique == (shape == (1, 1))


def test_games_with_many_ties_in_any_order():
    rng = np.random.default_rng(1)
    for case in range(CASES):
        n, m = rng.integers(1, 25, 2)
        game = rng.integers(-2, 3, (n, m)) * (rng.random((n, m)) < rng.random() ** 2)
        if case % 3 == 0:
            game = game[: min(n, m), : min(n, m)]
            game = game - game.T
        s = checked(game, minimize=case % 2 == 0)
        rows, columns = map(rng.permutation, game.shape)
        shuffled = np.asfortranarray(game[np.ix_(rows, columns)])
        again = hannan.solve(shuffled / 10 + 0.5, max_entropy=True, minimize=s.minimize)
        assert again.row_strategy == pytest.approx(s.row_strategy[rows], abs=1e-9)
        assert again.column_strategy == pytest.approx(s.column_strategy[columns], abs=1e-9)


@pytest.mark.parametrize("family", ["uniform", "low_rank", "skill", "blotto", "burglar"])
def test_the_benchmark_families(family):
    checked(games.make(family, 126, 126, 0))


def test_a_probability_that_is_only_a_rounding_error_is_not_trusted():
    rng = np.random.default_rng(4)
    checked(games.blotto(rng, *rng.integers(2, 90, 2)))


@pytest.mark.parametrize("seed", [5005, 5016, 5052, 5156])
def test_a_narrow_optimal_set_is_found_in_any_order(seed):
    """Chains of sparse real payoffs make optimal sets about 1e-5 wide."""
    rng = np.random.default_rng(seed)
    n, _ = rng.integers(100, 260, 2)
    half = rng.normal(size=(n, n)) * (rng.random((n, n)) < 0.05 * rng.random())
    game, rows, columns = half - half.T, rng.permutation(n), rng.permutation(n)
    s, again = (hannan.solve(g, max_entropy=True) for g in (game, game[np.ix_(rows, columns)]))
    assert (s.status, again.status) == ("converged", "converged")
    assert again.row_strategy == pytest.approx(s.row_strategy[rows], abs=1e-7)


def test_a_unique_equilibrium_is_the_plain_one():
    game = games.make("uniform", 200, 200, 1)
    s = hannan.solve(game, max_entropy=True)
    assert s.unique and s.row_strategy == pytest.approx(hannan.solve(game).row_strategy, abs=1e-12)


def test_forbidden_moves_and_large_constants_change_nothing():
    cloned = RPS[np.ix_([0, 1, 2, 2], [0, 1, 2])].astype(float)
    expected = [1 / 3, 1 / 3, 1 / 6, 1 / 6]
    assert hannan.solve(cloned + 1e9, max_entropy=True).row_strategy == pytest.approx(expected)
    forbidden = np.block([[cloned, np.c_[[1, 1, 1, -1]]], [np.zeros(3), -1e12]])
    s = hannan.solve(forbidden, max_entropy=True)
    assert s.row_strategy == pytest.approx([*expected, 0], abs=1e-9)
    assert s.gap < 1e-9


def test_a_limit_leaves_a_certified_answer():
    game = games.make("uniform", 600, 600, 0)
    s = hannan.solve(game, max_entropy=True, time_limit=0)
    assert (s.status, s.unique) == ("time_limit", None) and hannan.verify(game, s)


def test_the_public_games(public_data):
    table = (public_data / "games/values.tsv").read_text().splitlines()[1:]
    for name in (line.split("\t")[0] for line in table):
        checked(hannan.read_game(public_data / "games" / name).payoffs)


@pytest.mark.parametrize("minimize", [False, True])
@pytest.mark.parametrize("marker", [1e9, 1e12, 1e99])
def test_ties_are_shared_as_if_the_forbidden_actions_were_not_there(marker, minimize):
    rng = np.random.default_rng(3)
    for _ in range(CASES // 6):
        n, m = rng.integers(2, 10, 2)
        game = rng.integers(-2, 3, (n + 2, m + 1)) * (rng.random((n + 2, m + 1)) < 0.4) * 1.0
        game[n, 0], game[rng.integers(n), m] = -marker, marker
        game[n + 1, 1], game[n + 1, m] = -marker, rng.choice([-marker, marker])
        expected = checked(game[:n, :m])
        rows, columns = map(rng.permutation, game.shape)
        shuffled = game[np.ix_(rows, columns)] * (-1 if minimize else 1)
        s = hannan.solve(shuffled, max_entropy=True, minimize=minimize)
        assert (s.status, s.unique) == ("converged", expected.unique) and s.gap < 1e-6
        x, y = np.r_[expected.row_strategy, 0, 0], np.r_[expected.column_strategy, 0]
        assert s.row_strategy == pytest.approx(x[rows], abs=1e-7)
        assert s.column_strategy == pytest.approx(y[columns], abs=1e-7)


def test_rounding_errors_do_not_make_the_other_entries_markers():
    s = checked(RPS[np.ix_([0, 1, 2, 2], [0, 1, 2])] + np.eye(4, 3) * (0.1 + 0.2 - 0.3))
    assert s.row_strategy == pytest.approx([1 / 3, 1 / 3, 1 / 6, 1 / 6])
