"""Sparse covering games with 10 entries a row, beside OR-Tools PDLP at the same gap."""

import argparse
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


def run_pdlp(a, tol, limit, ours):
    """Its own test would overshoot our gap, so it is stopped after ever more iterations."""
    for iterations in (2**power for power in range(4, 31)):
        solve = ortools_pdlp(a, 0, iterations)
        start = time.perf_counter()
        strategies = solve()
        seconds = time.perf_counter() - start
        gap = relative_gap(a, *strategies)
        print(f"PDLP, {iterations} steps: gap {gap:.1e} in {seconds:.3g} s, {seconds / ours:.3g}x")
        if gap <= tol or seconds >= limit:
            return


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kind", choices=COLUMNS, default="cubic")
    parser.add_argument("--side", type=int, default=1_000_000)
    parser.add_argument("--tol", type=float, default=1e-4)
    parser.add_argument("--limit", type=float, default=60, help="PDLP stops once a run takes this")
    arguments = parser.parse_args()
    a = make(arguments.kind, arguments.side)
    print(f"uniform strategies: gap {relative_gap(a, *np.ones((2, arguments.side))):.1e}")
    start = time.perf_counter()
    s = hannan.solve(a, arguments.tol)
    ours = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    print(
        f"Hannan: gap {relative_gap(a, s.row_strategy, s.column_strategy):.1e} in {ours:.3g} s;"
        f" the whole process peaked at {peak / a.nnz:.0f} bytes an entry"
    )
    run_pdlp(a, arguments.tol, arguments.limit, ours)


if __name__ == "__main__":
    main()
