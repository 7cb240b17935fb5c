"""Look for a cliff: every family at random sides, beside a uniform game of the same side."""

import argparse
import time

import numpy as np

import games
import hannan
from solvers import relative_gap
from structured import HELD_BACK

MOST_TIMES, LEAST_SECONDS = 25, 0.1


def best_time(a, threads, runs):
    """Also the solution."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        solution = hannan.solve(a, threads=threads, time_limit=20)
        times.append(time.perf_counter() - start)
    return min(times), solution


def main():
    everything = games.FAMILIES | games.STRUCTURED
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--families", nargs="+", default=everything, choices=everything)
    parser.add_argument("--draws", type=int, default=2, help="for each family and thread count")
    parser.add_argument("--sides", type=int, nargs=2, default=(50, 1500))
    parser.add_argument("--threads", type=int, nargs="+", default=(1, 2))
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)

    results = []
    for family in arguments.families:
        for threads in arguments.threads * arguments.draws:
            side, seed = int(rng.integers(*arguments.sides, endpoint=True)), rng.integers(2**31)
            a = games.make(family, side, side, seed)
            seconds, s = best_time(a, threads, 1)
            share = seconds / LEAST_SECONDS
            if share > 0.5:
                seconds = min(seconds, best_time(a, threads, 1)[0])
                uniform = best_time(games.make("uniform", side, side, seed), threads, 3)[0]
                share = seconds / max(LEAST_SECONDS, MOST_TIMES * uniform)
            gap = relative_gap(a.astype(float) - s.value, s.row_strategy, s.column_strategy)
            solved = s.status == "converged" and gap <= 1.001e-9
            line = f"{family}, side {side}, seed {seed}, {threads} threads: {seconds:.3g} s"
            results.append((share, solved, family, f"{line}, {share:.0%} of the limit"))
            if share > 1 or not solved:
                print(f"{results[-1][-1]}, {s.status} at {gap:.0e}", flush=True)

    for name, part in ("all", results), ("held back", [r for r in results if r[2] in HELD_BACK]):
        if part:
            print(
                f"{name}: {len(part)} games, {sum(r[1] for r in part)} converged,"
                f" {sum(r[0] > 1 for r in part)} over the limit; slowest {max(part)[-1]}"
            )


if __name__ == "__main__":
    main()
