"""Time hannan.solve beside other libraries' thread pools, from threads, and after a fork."""

import multiprocessing
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import scipy.linalg

import games
import hannan
from answers import print_header, print_row

try:
    import torch
except ImportError:
    torch = None

CALLS = 8


def after(neighbour, a):
    times = []
    for _ in range(CALLS):
        neighbour()
        start = time.perf_counter()
        hannan.solve(a)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def alone(a):
    return after(lambda: None, a)


def from_threads(count, a):
    with ThreadPoolExecutor(count) as threads:
        start = time.perf_counter()
        list(threads.map(hannan.solve, [a] * CALLS))
        return (time.perf_counter() - start) / CALLS


def forked(a):
    with multiprocessing.get_context("fork").Pool(1) as worker:
        return worker.apply_async(alone, [a]).get(timeout=60)


def median_seconds(cases, a):
    """The cases take turns, since a shared machine's speed drifts."""
    times = {name: [] for name in cases}
    for _ in range(3):
        for name, case in cases.items():
            time.sleep(0.3)  # until the last case's threads have stopped spinning
            times[name].append(case(a))
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def main():
    b = games.make("uniform", 500, 500, 0)
    cases = {
        "alone": alone,
        "straight after a NumPy product": partial(after, lambda: b @ b),
        "straight after a SciPy factorisation": partial(after, lambda: scipy.linalg.lu_factor(b)),
    }
    if torch:
        tensor = torch.from_numpy(b)
        cases["straight after a PyTorch product"] = partial(after, lambda: tensor @ tensor)
    else:
        print("PyTorch is not installed, so its row is left out.")
    cases |= {f"from {count} Python threads": partial(from_threads, count) for count in (2, 4)}
    cases["in a worker forked after a solve"] = forked

    sides = 1000, 2000
    columns = [median_seconds(cases, games.make("uniform", side, side, 2027)) for side in sides]
    print_header("time for a game, and over that alone", *(f"{side:,}²" for side in sides))
    for name in cases:
        print_row(name, *(f"{t[name] * 1e3:.1f} ms, {t[name] / t['alone']:.2f}" for t in columns))


if __name__ == "__main__":
    main()
