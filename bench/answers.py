"""Time exact answers against Gambit, max-entropy ones against OpenSpiel, and rankings."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

import games
import hannan


def timed(job, repeats=3):
    """The last result and the median time."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = job()
        seconds.append(time.perf_counter() - start)
    return result, float(np.median(seconds))


def print_row(*cells):
    print("| " + " | ".join(f"{c:.3g}" if isinstance(c, float) else str(c) for c in cells) + " |")


def print_header(*names):
    print()
    print_row(*names)
    print_row(*["---"] * len(names))


def exact():
    import pygambit

    print_header("integers in [-100, 100]", "Hannan, s", "pygambit, s", "ratio")
    for side in 50, 100, 500, 1000, 2000:
        game = np.random.default_rng(side).integers(-100, 101, (side, side))
        ours, seconds = timed(partial(hannan.solve, game, exact=True))
        if side > 100:
            print_row(side, seconds, "", "")
            continue
        table = pygambit.Game.from_arrays(game, -game)
        theirs, peer = timed(partial(pygambit.nash.lp_solve, table, rational=True), repeats=1)
        assert theirs.equilibria[0].payoff(next(iter(table.players))) == ours.exact.value
        print_row(side, seconds, peer, round(peer / seconds))


def symmetric_games(side):
    rng = np.random.default_rng(side)
    uniform = games.uniform(rng, side, side)
    yield "uniform", uniform - uniform.T
    yield "skill", games.skill(rng, side, side)
    clones = rng.integers(0, side // 2, side)
    yield "uniform with clones", (uniform - uniform.T)[np.ix_(clones, clones)]
    factors = rng.normal(size=(side, 5)) @ rng.normal(size=(5, side))
    yield "rank 10", factors - factors.T
    sparse = rng.integers(-1, 2, (side, side)) * (rng.random((side, side)) < 0.02)
    yield "mostly ties", (sparse - sparse.T).astype(float)


def entropy():
    import pyspiel
    from open_spiel.python.algorithms.nash_averaging import nash_averaging

    print_header("side 200", "unique", "Hannan, s", "OpenSpiel, s", "ratio", "difference", "gaps")
    for name, game in symmetric_games(200):
        ours, seconds = timed(partial(hannan.solve, game, max_entropy=True), repeats=9)
        assert ours.status == "converged"
        try:
            job = partial(nash_averaging, pyspiel.create_matrix_game(game, -game))
            (mix, scores), peer = timed(job)
        except Exception as error:
            print_row(name, ours.unique, seconds, type(error).__name__, "", "", "")
            continue
        difference = np.abs(mix.ravel() - ours.row_strategy).max()
        gaps = f"{ours.gap:.0e}, {2 * scores.max():.0e}"
        print_row(name, ours.unique, seconds, peer, round(peer / seconds), difference, gaps)

    print_header("side 1,000", "unique", "plain solve, s", "max entropy, s")
    for family in games.FAMILIES:
        game = games.make(family, 1000, 1000, 0)
        ours, seconds = timed(partial(hannan.solve, game, max_entropy=True))
        print_row(family, ours.unique, timed(partial(hannan.solve, game))[1], seconds)


def rank():
    command = os.environ.get("HANNAN", Path(sys.executable).parent / "hannan")
    print_header("players", "comparisons", "resamples", "command, s")
    cases = (100, 10**6, 0), (100, 10**6, 1000), (1000, 10**6, 0), (5000, 10**6, 0)
    with tempfile.TemporaryDirectory() as folder:
        for players, count, resamples in cases:
            rng, path = np.random.default_rng(players), Path(folder, "list.csv")
            left, right = rng.integers(0, players, (2, count))
            won = rng.uniform(-1, 1, count) < games.skill(rng, players, players)[left, right]
            rows = zip(left, right, np.where(won, "left", "right"), strict=True)
            path.write_text("left,right,winner\n" + "".join(f"p{a},p{b},{w}\n" for a, b, w in rows))
            arguments = [command, "rank", path, "--json", "--bootstrap", str(resamples)]
            print_row(
                players, count, resamples, timed(partial(subprocess.check_output, arguments))[1]
            )


if __name__ == "__main__":
    parts = {job.__name__: job for job in (exact, entropy, rank)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for job in [parts[only]] if only else parts.values():
        job()
