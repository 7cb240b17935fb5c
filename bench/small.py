"""Small uniform games from Python: one call each, and a stack at once, beside QuantEcon."""

import time

import numpy as np
from quantecon.optimize import minmax

import hannan


def seconds_a_game(jobs, count):
    """The jobs take turns, and each one's median counts."""
    times = np.zeros((9, len(jobs)))
    for run, k in np.ndindex(times.shape):
        start = time.perf_counter()
        jobs[k]()
        times[run, k] = time.perf_counter() - start
    return np.median(times, axis=0) / count


def compare(side):
    stack = np.random.default_rng(2027).uniform(-1, 1, (min(20000, 600000 // side**2), side, side))
    games = list(stack)
    assert np.allclose(hannan.solve_many(stack).value, [minmax(a)[0] for a in games], atol=1e-9)

    def each(solver):
        for a in games:
            solver(a)

    jobs = lambda: each(minmax), lambda: each(hannan.solve), lambda: hannan.solve_many(stack)
    peer, *ours = seconds_a_game(jobs, len(games)) * 1e6
    print(f"| {side} | {peer:.3g} µs |", *(f"{t:.3g} µs, {peer / t:.3g}x |" for t in ours))


if __name__ == "__main__":
    print("| side | QuantEcon | `solve` | `solve_many`, a game |\n" + "| --- " * 4 + "|")
    for side in 3, 10, 30, 100:
        compare(side)
