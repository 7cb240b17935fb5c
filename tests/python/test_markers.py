"""Games with huge entries that mark forbidden moves, and others whose ties are close calls."""

import os
from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse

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
    game[rng.integers(n, size=count), rng.integers(m, size=count)] = sizes * rng.choice(signs, count)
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
