"""A large uniform game: rounds beside the memory's bandwidth, solve times, and two threads."""

import json
import resource
import statistics
import subprocess
import sys
import timeit
from pathlib import Path

import games
import hannan


def peak_bytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def rounds(program):
    command = program, "--benchmark_filter=rounds_beside_reads", "--benchmark_format=json"
    print(
        "| side | one thread | two | gain | bandwidth | of a plain read's |\n" + "| --- " * 6 + "|"
    )
    for run in json.loads(subprocess.check_output(command))["benchmarks"]:
        side, one, two = int(run["name"].split("/")[1]), run["one_thread"], run["two_threads"]
        read = min(seconds for name, seconds in run.items() if name.startswith("read_"))
        print(
            f"| {side:,} | {one * 1e3:.3g} ms | {two * 1e3:.3g} ms | {one / two:.3g}x"
            f" | {2 * side**2 / two / 1e9:.3g} GB/s | {read / two:.0%} |"
        )


def solves():
    a = games.make("uniform", 10000, 10000, 2027)
    x = y = a[0].copy()
    pair = statistics.median(timeit.repeat(lambda: (a @ y, x @ a), number=1, repeat=21))
    print(f"two NumPy float64 products at 10,000: {pair * 1e3:.3g} ms")
    before = peak_bytes()
    for tol in 1e-4, 1e-9:
        solution = hannan.solve(a, tol)
        print(
            f"tol {tol:g}: {solution.status} in {solution.seconds:.3g} s, the time of"
            f" {solution.seconds / pair:.0f} pairs of products, with extra memory"
            f" {(peak_bytes() - before) / a.nbytes:.2f} of the matrix"
        )
    alone = hannan.solve(a, threads=1).seconds
    print(f"one thread takes {alone / solution.seconds:.3g} times as long")


if __name__ == "__main__":
    rounds(Path(sys.argv[1] if len(sys.argv) > 1 else "build/python") / "bench" / "hannan_bench")
    solves()
