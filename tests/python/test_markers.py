"""Games with huge entries that mark forbidden moves, and others whose ties are close calls."""

import os
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse
from scipy.stats import entropy

import games
import hannan

CASES = int(os.environ.get("HANNAN_CASES", 200))


def value_in_fractions(game):
    """By the textbook simplex method with Bland's rule."""
    shift = 1 - Fraction(game.min())
    table = [[Fraction(entry) + shift for entry in row] + [Fraction(1)] for row in game.tolist()]
    n, m = game.shape
    table.append([Fraction(-1)] * m + [Fraction(0)])
    free, basic = list(range(m)), list(range(m, m + n))
    while gaining := [j for j in range(m) if table[n][j] < 0]:
        j = min(gaining, key=free.__getitem__)
        *_, i = min((r[m] / r[j], basic[i], i) for i, r in enumerate(table[:n]) if r[j] > 0)
        pivot, table[i][j] = table[i][j], Fraction(1)
        table[i] = [entry / pivot for entry in table[i]]
        for k in set(range(n + 1)) - {i}:
            factor, table[k][j] = table[k][j], 0
            table[k] = [a - factor * b for a, b in zip(table[k], table[i], strict=True)]
        free[j], basic[i] = basic[i], free[j]
    return 1 / table[n][m] - shift


def guarantee(strategy, game):
    weights = [Fraction(p) for p in strategy]
    sums = (sum(w * Fraction(a) for w, a in zip(weights, c, strict=True)) for c in game.T.tolist())
    return min(sums) / sum(weights)


def tied_game(seed, signs):
    """Its markers are of one size, or with every fourth seed each of its own."""
    rng = np.random.default_rng(seed)
    n, m = rng.integers(2, 10, 2)
    game = rng.integers(-2, 3, (n, m)) * (rng.random((n, m)) < rng.uniform(0.3, 1)) * 1.0
    count = rng.integers(1, n + m)
    sizes = 10.0 ** rng.integers(4, 31, count if seed % 4 == 0 else 1)
    game[rng.integers(n, size=count), rng.integers(m, size=count)] = sizes * rng.choice(
        signs, count
    )
    return game


def in_two_orders(game, seed=0):
    rows, columns = map(np.random.default_rng(seed).permutation, game.shape)
    s = hannan.solve(game, max_entropy=True)
    again = hannan.solve(np.asfortranarray(game[np.ix_(rows, columns)]), max_entropy=True)
    assert hannan.verify(game, s), seed
    assert (again.status, again.unique) == (s.status, s.unique), seed
    assert again.row_strategy == pytest.approx(s.row_strategy[rows], abs=1e-9), seed
    assert again.column_strategy == pytest.approx(s.column_strategy[columns], abs=1e-9), seed
    return s


@pytest.mark.parametrize("signs", [[-1], [1], [-1, 1]])
def test_tied_games_have_the_right_value_and_one_answer_of_greatest_entropy(signs):
    stalled = 0
    for seed in range(CASES):
        game = tied_game(seed, signs)
        value, s, shared = value_in_fractions(game), hannan.solve(game), in_two_orders(game, seed)
        assert s.value == pytest.approx(value, rel=1e-9, abs=1e-9), seed
        assert hannan.verify(game, s), seed
        for answer in s, shared:
            assert answer.lower <= guarantee(answer.row_strategy, game), seed
            assert answer.upper >= -guarantee(answer.column_strategy, -game.T), seed
            assert answer.status == "converged" or (len(signs) == 2 and answer.notes), seed
        stalled += shared.status != "converged"
    assert stalled <= CASES / 200


@pytest.mark.parametrize("seed", [6830, 15122, 18577, 30582, 39339])
def test_a_probability_that_seemed_negligible_can_come_back(seed):
    assert in_two_orders(tied_game(seed, [1])).status == "converged"


@pytest.mark.parametrize("seeds", [range(CASES), [314, 560, 1041, 1254, 1322, 1463]])
def test_no_exact_equilibrium_has_more_entropy_or_differs_from_a_unique_one(seeds):
    for seed in seeds:
        game = tied_game(seed, [-1, 1])
        s = hannan.solve(game, max_entropy=True)
        forward, backward = (
            hannan.solve(game, exact=True),
            hannan.solve(game[::-1, ::-1], exact=True),
        )
        for name in ("row_strategy", "column_strategy") if s.status == "converged" else ():
            ours, mean = (
                getattr(s, name),
                (getattr(forward, name) + getattr(backward, name)[::-1]) / 2,
            )
            assert entropy(ours) >= entropy(mean) - 1e-4, seed
            assert not s.unique or ours == pytest.approx(mean, abs=1e-4), seed


OFFSETTING = np.array([[0, 1e30, -1e30], [-2, -1e30, 1e30]])


@pytest.mark.parametrize("form", [np.array, np.float32, np.asfortranarray, sparse.csr_array])
def test_markers_that_offset_each_other_leave_the_value_known(form):
    s = hannan.solve(game := form(OFFSETTING))
    assert (s.status, s.value) == ("converged", -1) and s.gap < 1e-14
    assert hannan.verify(game, s)


def test_verify_holds_a_result_to_the_payoffs_that_are_played():
    s = hannan.solve(OFFSETTING)
    wide = replace(s, value=0, lower=-9e14, upper=0, gap=9e14, column_strategy=[1, 0, 0])
    assert "not within tol" in hannan.verify(OFFSETTING, wide).problems[0]
    assert hannan.verify(OFFSETTING, replace(wide, status="stalled"))
    forged = replace(wide, lower=0, gap=0)
    assert "row_strategy only guarantees -1" in hannan.verify(OFFSETTING, forged).problems[0]


def test_a_value_that_no_doubles_can_prove_is_found_and_called_stalled():
    """The first two rows must be played, with probabilities that differ by about 1e-30."""
    game = np.array([[1e30, -1e30, 1, 0], [-1e30, 1e30, 1, 0], [-2, 6, 0, 1]])
    s = hannan.solve(game)
    assert (s.status, s.value) == ("stalled", value_in_fractions(game)) and hannan.verify(game, s)
    assert "offset each other" in s.notes[0] and "the value is 0.5" in s.notes[1]


def test_modest_payoffs_count_beside_markers_that_are_played():
    game = np.array([[1, -1e20, 1e20], [1e20, 1, -1e20], [-1e20, 1e20, 1]])
    s = hannan.solve(game)
    assert s.status == "converged" and (s.value, s.gap) == pytest.approx((1 / 3, 0), abs=1e-14)


@pytest.mark.parametrize("form", [np.array, np.float32, sparse.csr_array])
@pytest.mark.parametrize("marker", [1e4, 1e9, 1e30, None])
@pytest.mark.parametrize("gains", [0, 0.5])
def test_large_games_converge_in_a_few_solves(form, marker, gains):
    rng, side = np.random.default_rng(7), 260
    game, draw = rng.uniform(-1, 1, (side, side)), rng.random((side, side))
    markers = marker or 10 ** rng.uniform(4, 30, game.shape)
    game = form(
        np.where(draw < 0.5 / side, -markers, np.where(draw > 1 - gains / side, markers, game))
    )
    s = hannan.solve(game, threads=1)
    assert s.status == "converged" and s.gap < 2e-9 and hannan.verify(game, s)
    assert s.work.pivots < 30 * side


@pytest.mark.parametrize("tol", [1e-2, 1e-4])
@pytest.mark.parametrize("family", ["uniform", "scaled_rows", "hide_and_seek"])
def test_the_units_of_an_ordinary_game_do_not_change_the_work(family, tol):
    game = games.make(family, 400, 400, 0)
    game /= np.abs(game).max()
    small, large = (hannan.solve(game * unit, tol=tol, threads=1) for unit in (1, 2.0**30))
    assert large.status == "converged" and large.iterations == small.iterations


def test_a_marker_does_not_stretch_a_loose_tolerance():
    rng = np.random.default_rng(0)
    game = rng.uniform(-1, 1, (300, 300)) * (rng.random((300, 300)) < 0.2)
    game[rng.random(game.shape) < 1e-3] = -1e5
    s = hannan.solve(sparse.csr_array(game), tol=1e-2)
    assert s.status == "converged" and s.gap < 0.04


def test_a_stall_for_want_of_memory_says_so():
    game = games.make("uniform", 300, 300, 0)
    game[range(100), range(100)], game[range(100, 200), range(100)] = -1e30, 1e30
    s = hannan.solve(game, memory_limit=game.nbytes)
    assert s.status == "converged" or any(word in s.notes[0] for word in ("room", "memory"))


def test_a_risky_action_shares_a_tie_as_far_as_its_marker_allows():
    s = in_two_orders(np.array([[1, 0], [-1e6, 0], [-1, 0]]))
    assert (s.status, s.unique) == ("converged", False)
    assert s.row_strategy == pytest.approx([0.5, 0, 0.5], abs=2e-5)


@pytest.mark.parametrize("side", [20, 47, 60])
def test_probabilities_below_rounding_are_found_in_whole_numbers(side):
    s = in_two_orders(np.eye(side) - np.triu(np.ones((side, side)), 1))
    doubling = 2.0 ** np.arange(side) / (2.0**side - 1)
    assert s.unique and s.row_strategy == pytest.approx(doubling, rel=1e-6, abs=0)
    assert s.column_strategy == pytest.approx(doubling[::-1], rel=1e-6, abs=0)


GRID = np.arange(90) / 90
APART = GRID[:, None] - GRID


@pytest.mark.parametrize(
    "game",
    [
        np.tanh(10 * APART) - 2 * APART,
        np.exp(-(APART**2) / 0.002),
        1e6 / (1 + 30 * APART**2),
        np.eye(90) / 3 - np.triu(np.ones((90, 90)), 1) / 3,
    ],
)
def test_smooth_games_have_one_answer_in_any_order(game):
    s, plain = in_two_orders(game), hannan.solve(game)
    assert s.status == "converged" and s.gap < 1e-9 * np.ptp(game)
    assert entropy(s.row_strategy) >= entropy(plain.row_strategy) - 1e-6


@pytest.mark.parametrize("unit", [1e3, 1e6])
def test_payoffs_that_crowd_the_value_are_shared_in_any_unit(unit):
    for seed in range(8, 12):
        game = games.make("burglar", 54, 54, seed)
        plain, s = (hannan.solve(game * u, minimize=True, max_entropy=True) for u in (1, unit))
        assert s.status == "converged" and s.value == pytest.approx(unit * plain.value, rel=1e-9)


def test_a_smooth_circle_is_played_uniformly_whatever_its_rounding():
    s = in_two_orders(np.exp(20 * (np.cos(2 * np.pi * APART) - 1)))
    assert s.unique is False and s.row_strategy == pytest.approx(np.full(90, 1 / 90), abs=1e-9)
