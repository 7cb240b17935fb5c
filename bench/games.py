"""The benchmark games. Each family makes an n x m matrix from a seeded generator."""

import itertools
import math

import numpy as np

from structured import HARD, HELD_BACK, TUNED_ON


def uniform(rng, n, m):
    return rng.uniform(-1, 1, (n, m))


def lognormal(rng, n, m):
    return np.exp(2 * rng.standard_normal((n, m)))


def low_rank(rng, n, m):
    return rng.standard_normal((n, 10)) @ rng.standard_normal((10, m))


def skill(rng, n, m):
    """Antisymmetric: a rating difference, a rank-12 cyclic term and noise, through tanh."""
    size = max(n, m)
    rating = rng.standard_normal(size)
    cyclic = rng.standard_normal((size, 6)) @ rng.standard_normal((6, size)) / math.sqrt(12)
    half = rating[:, None] + 0.5 * cyclic + 0.1 * rng.standard_normal((size, size))
    return np.tanh(half - half.T)[:n, :m].copy()


def blotto(rng, n, m):
    """Fields won minus lost on 5 fields, with the fewest troops that give enough allocations."""
    troops = next(t for t in itertools.count() if math.comb(t + 4, 4) >= max(n, m))
    cuts = np.array(list(itertools.combinations(range(troops + 4), 4)))
    allocations = np.diff(cuts, prepend=-1, append=troops + 4) - 1
    rows, columns = (allocations[np.sort(rng.permutation(len(cuts))[:k])] for k in (n, m))
    return sum(np.sign(rows[:, None, f] - columns[None, :, f]) for f in range(5)).astype(float)


def burglar(rng, n, m):
    distance = np.abs(np.arange(n)[:, None] - np.arange(m))
    return np.abs(rng.standard_normal((n, 1))) * (1 - np.exp(-0.8 * distance))


def silent_duel(_rng, n, m):
    s, t = np.linspace(0, 1, n)[:, None], np.linspace(0, 1, m)
    return s - t - np.sign(s - t) * s * t


def hide_and_seek(rng, n, m):
    p, q = rng.random((n, 2)), rng.random((m, 2))
    squared = sum((p[:, None, k] - q[None, :, k]) ** 2 for k in range(2))
    return np.exp(-squared / 0.01)


def wide(rng, n, m):
    """As many entries, 16 times as wide as it is tall."""
    return rng.standard_normal((max(n // 4, 1), 4 * m))


def tall(rng, n, m):
    return rng.exponential(size=(4 * n, max(m // 4, 1)))


def small_integers(rng, n, m):
    return rng.integers(-2, 3, (n, m)).astype(float)


def tournament(rng, n, m):
    a, side = rng.choice([-1.0, 1.0], (n, m)), min(n, m)
    wins = np.triu(a[:side, :side], 1)
    a[:side, :side] = wins - wins.T
    return a


def binary(rng, n, m):
    return (rng.random((n, m)) < 0.1).astype(float)


def proximity(rng, n, m):
    """Between random points of a line."""
    return 1 / (1 + np.abs(rng.uniform(0, 30, (n, 1)) - rng.uniform(0, 30, m)))


def near_singular(rng, n, m):
    return low_rank(rng, n, m) + 1e-6 * rng.standard_normal((n, m))


def toeplitz(rng, n, m):
    return rng.standard_normal(n + m)[np.arange(n)[:, None] - np.arange(m) + m]


def scaled_rows(rng, n, m):
    return uniform(rng, n, m) * 10 ** rng.uniform(-3, 3, (n, 1))


def scaled_both(rng, n, m):
    return small_integers(rng, n, m) * np.exp(
        2 * rng.standard_normal((n, 1)) + rng.uniform(-3, 3, m)
    )


def _planted(share):
    def planted(rng, n, m):
        """Gaussian, and then bent so that chosen strategies are optimal with the value 0."""
        support = max(2, round(share * min(n, m)))
        x, y = np.zeros(n), np.zeros(m)
        for strategy in x, y:
            played = rng.permutation(len(strategy))[:support]
            strategy[played] = rng.dirichlet(np.full(support, 4))
        a = rng.standard_normal((n, m))
        a -= (a @ y)[:, None]
        a -= x @ a
        losses = [np.where(p > 0, 0, rng.exponential(support**-0.5, len(p))) for p in (x, y)]
        return a - losses[0][:, None] + losses[1]

    return planted


_FIRST = uniform, lognormal, low_rank, skill, blotto, burglar, silent_duel, hide_and_seek
_PLAIN = wide, tall, small_integers, tournament, binary, proximity, toeplitz
_ILL_CONDITIONED = near_singular, scaled_rows, scaled_both
FAMILIES = {family.__name__: family for family in _FIRST + _PLAIN + _ILL_CONDITIONED} | {
    f"planted_{percent}": _planted(percent / 100) for percent in (1, 20, 90)
}
STRUCTURED = HARD | TUNED_ON | HELD_BACK


def make(family, n, m, seed):
    rng = np.random.default_rng(seed)
    if family in FAMILIES:
        return FAMILIES[family](rng, n, m)
    return np.ascontiguousarray(STRUCTURED[family](rng, max(n, m))[:n, :m])
