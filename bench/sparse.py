"""Sparse covering games with 10 entries a row, beside OR-Tools PDLP at the same gap."""

import argparse
import math
import resource
import time

import numpy as np
import scipy.sparse

import hannan
from peers import ortools_pdlp
from solvers import relative_gap

#: Where each entry falls, from a uniform number. Some columns are popular, or the uniform
#: strategies would already be within the tolerance.
COLUMNS = {"cubic": lambda u, side: side * u**3, "zipf": lambda u, side: side**u - 1}


def make(kind, side):
    rng = np.random.default_rng(2027)
    columns = COLUMNS[kind](rng.random(10 * side), side).astype(np.int32)
    starts = np.arange(0, 10 * side + 1, 10, dtype=np.int32)
    a = scipy.sparse.csr_array((-rng.random(10 * side), columns, starts), shape=(side, side))
    a.sum_duplicates()
    return a


def run_pdlp(a, tol, limit):
    """(seconds, gap) after ever more iterations, since its own test would overshoot our gap."""
    runs = []
    for iterations in (2**power for power in range(4, 31)):
        solve = ortools_pdlp(a, 0, iterations)
        start = time.perf_counter()
        strategies = solve()
        runs.append((time.perf_counter() - start, relative_gap(a, *strategies)))
        if runs[-1][1] <= tol or runs[-1][0] >= limit:
            break
    return runs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kind", choices=COLUMNS, default="cubic")
    parser.add_argument("--side", type=int, default=100_000)
    parser.add_argument("--tols", type=float, nargs="+", default=[1e-4, 1e-5, 1e-6, 1e-7, 1e-9])
    parser.add_argument("--limit", type=float, default=15, help="PDLP stops once a run takes this")
    arguments = parser.parse_args()
    a = make(arguments.kind, arguments.side)
    print(f"uniform strategies: gap {relative_gap(a, *np.ones((2, arguments.side))):.1e}")
    ours = {}
    for tol in arguments.tols:
        start = time.perf_counter()
        s = hannan.solve(a, tol)
        ours[tol] = time.perf_counter() - start, relative_gap(a, s.row_strategy, s.column_strategy)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    print(f"the whole process peaked at {peak / a.nnz:.0f} bytes an entry")
    runs = run_pdlp(a, min(arguments.tols), arguments.limit)
    print(
        "| tol | Hannan | gap | PDLP short of it | PDLP there | speed-up |\n" + "| --- " * 6 + "|"
    )
    for tol, (seconds, gap) in ours.items():
        there = next((spent for spent, reached in runs if reached <= tol), math.inf)
        short = max((spent for spent, _ in runs if spent < there), default=0)
        print(
            f"| {tol:g} | {seconds:.3g} s | {gap:.0e} | {short:.3g} s | {there:.3g} s"
            f" | over {short / seconds:.3g}x |"
        )


if __name__ == "__main__":
    main()
