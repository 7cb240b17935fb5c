"""The GPU: a round beside its bandwidth and PyTorch, large solves, and where it overtakes the CPU.

It needs PyTorch, and a build with HANNAN_CUDA.
"""

import argparse
import os
import statistics
import subprocess
import time

import torch

import games
import hannan

SEED = 2031


def timed(job):
    torch.cuda.synchronize()
    start = time.perf_counter()
    result = job()
    torch.cuda.synchronize()
    return time.perf_counter() - start, result


def median_time(job, repeats):
    job()
    return statistics.median(timed(job)[0] for _ in range(repeats))


def uniform(rows, columns, dtype):
    generator = torch.Generator("cuda").manual_seed(SEED)
    return torch.empty(rows, columns, device="cuda", dtype=dtype).uniform_(
        -1, 1, generator=generator
    )


def copy_bandwidth():
    """In bytes read and written a second."""
    source = uniform(32768, 32768, torch.float32)
    target = torch.empty_like(source)
    return 2 * source.nbytes / median_time(lambda: target.copy_(source), 11)


def pytorch_round(rows, columns):
    """Alternating predictive regret matching+, replayed as a graph so that launches cost least."""
    a = uniform(rows, columns, torch.float32)
    x, y = (torch.full((size,), 1 / size, device="cuda") for size in a.shape)
    row_player, column_player = ((s, s.clone(), torch.zeros_like(s)) for s in (x, y))
    rounds = torch.zeros((), device="cuda")

    def move(player, gains):
        strategy, regrets, total = player
        latest = gains - strategy @ gains
        weights = (regrets.add_(latest).clamp_(min=0) + latest).clamp_(min=0)
        torch.div(weights, weights.sum(), out=strategy)
        total.addcmul_(strategy, rounds * rounds)

    def play():
        rounds.add_(1)
        move(row_player, a @ y)
        move(column_player, -(x @ a))

    play()
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        for _ in range(20):
            play()
    return median_time(graph.replay, 11) / 20


def table(*headings):
    print("\n| " + " | ".join(headings) + " |\n" + "| --- " * len(headings) + "|")


def rounds(options):
    shapes = (2000, 2000), (10000, 10000), (40000, 40000), (1000, 400000), (400000, 1000)
    command = f"{options.build}/bench/hannan_cuda_rounds", *(str(n) for s in shapes for n in s)
    ours = map(float, subprocess.check_output(command).split())
    bandwidth = copy_bandwidth()
    print(f"a copy moves {bandwidth / 1e12:.2f} TB/s")
    table("game", "a round", "of the copy's bandwidth", "PyTorch", "speed-up")
    for (rows, columns), seconds in zip(shapes, ours, strict=True):
        peer = pytorch_round(rows, columns)
        print(
            f"| {rows:,} x {columns:,} | {seconds * 1e3:.3g} ms"
            f" | {2 * rows * columns / seconds / bandwidth:.0%} | {peer * 1e3:.3g} ms"
            f" | {peer / seconds:.2g}x |"
        )


def solves(_options):
    table("side", "tol", "first call", "later calls", "gap found by PyTorch", "work")
    for side, tol in (40000, 1e-4), (10000, 1e-9), (40000, 1e-9):
        torch.cuda.empty_cache()
        a = uniform(side, side, torch.float64)
        calls = [timed(lambda a=a, tol=tol: hannan.solve(a, tol, time_limit=20)) for _ in range(3)]
        (first, solution), later = calls[0], max(seconds for seconds, _ in calls[1:])
        x, y = (torch.tensor(s).cuda() for s in (solution.row_strategy, solution.column_strategy))
        gap = float((a @ y).max() - (x @ a).min())
        print(
            f"| {side:,} | {tol:g} | {first:.3g} s | {later:.3g} s | {gap:.2g} | {solution.work} |"
        )


def against_the_cpu(options):
    """The game starts in the host's memory, so the GPU's time includes copying it."""
    print(f"\nthe CPU's time on {len(os.sched_getaffinity(0))} cores, over the GPU's")
    table("game", "tol", *(f"{side:,}" for side in options.sides))
    for family in options.families:
        arrays = [games.make(family, side, side, SEED) for side in options.sides]
        for tol in 1e-4, 1e-9:
            cells = []
            for a in arrays:
                cpu, gpu = (
                    min(hannan.solve(a, tol, device=device).seconds for _ in range(2))
                    for device in ("cpu", "cuda")
                )
                cells.append(f"{cpu / gpu:.2g}x ({gpu * 1e3:.0f} ms)")
            print(f"| {family} | {tol:g} | {' | '.join(cells)} |")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (rounds, solves, against_the_cpu)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=[*parts])
    parser.add_argument("--build", default="build/python")
    parser.add_argument("--sides", nargs="+", type=int, default=[500, 1000, 2000, 4000, 8000])
    parser.add_argument("--families", nargs="+", default=["uniform", "silent_duel", "low_rank"])
    options = parser.parse_args()
    print(torch.cuda.get_device_name())
    for name in options.parts:
        parts[name](options)
