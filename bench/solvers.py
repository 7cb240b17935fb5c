"""Time hannan.solve against the fastest peer that reaches the same gap on each game."""

import argparse
import math
import multiprocessing
import statistics
import time

import numpy as np

import games
from peers import LARGEST, PEERS
from structured import HARD, HELD_BACK

SETS = {"main": games.FAMILIES | HARD, "held-back": HELD_BACK}


def relative_gap(a, x, y):
    """Recomputed for every solver alike, after mending small negatives and sums."""
    x, y = (np.maximum(np.ravel(p).astype(float), 0) for p in (x, y))
    if not (x.any() and y.any()):
        return math.inf
    return ((a @ (y / y.sum())).max() - ((x / x.sum()) @ a).min()) / (a.max() - a.min() or 1)


def _hannan(a, tol):
    import hannan

    def solve():
        solution = hannan.solve(a, tol)
        return solution.row_strategy, solution.column_strategy

    return solve


def _run_solver(name, game, tol, pipe):
    """Reports each start, then (seconds, gap). Quick solvers repeat, and the median counts."""
    a = games.make(*game)
    if name in PEERS:
        a = a.astype(float)
    times = []
    while len(times) < 7 and sum(times) < 0.5:
        solve = PEERS.get(name, _hannan)(a, tol)
        pipe.send(None)
        start = time.perf_counter()
        x, y = solve()
        times.append(time.perf_counter() - start)
        pipe.send(None)
    pipe.send((statistics.median(times), relative_gap(a, x, y)))


def measure(name, game, tol, limit):
    """(seconds, gap), or None if the solver fails or passes the limit.

    A process of its own lets a solver be stopped, and keeps HiGHS and OR-Tools apart.
    """
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["nashpy", "peers", "quantecon.optimize"])
    ours, theirs = context.Pipe()
    process = context.Process(target=_run_solver, args=(name, game, tol, theirs))
    process.start()
    theirs.close()
    try:
        while (result := ours.recv()) is None:
            if not ours.poll(limit):
                return None
            ours.recv()
        return result
    except EOFError:
        return None
    finally:
        process.kill()
        process.join()


def fastest_peer(game, peers, tol, limit, verbose):
    best = (math.inf, None)
    for name in peers:
        if game[1] * game[2] > LARGEST.get(name, math.inf):
            continue
        # A solver's own tolerance is not our gap, so one that falls short tries a tighter one.
        for own_tol in tol, tol / 100:
            result = measure(name, game, own_tol, min(limit, 1.2 * best[0] + 0.01))
            if verbose:
                print(f"    {name} at {own_tol:g}: {result or 'no answer in time'}", flush=True)
            if result and result[1] <= tol:
                best = min(best, (result[0], name))
            if not result or result[0] >= best[0]:
                break
    return best


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shape", default="1000", help="a side, or ROWSxCOLUMNS")
    parser.add_argument(
        "--families",
        nargs="+",
        default=["main"],
        choices=[*SETS, *games.FAMILIES, *games.STRUCTURED],
    )
    parser.add_argument("--peers", nargs="+", default=PEERS, choices=PEERS)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--tol", type=float, default=1e-9)
    parser.add_argument("--limit", type=float, default=20, help="seconds for each peer")
    parser.add_argument("--verbose", action="store_true", help="print every peer's result")
    arguments = parser.parse_args()
    sides = [int(side) for side in arguments.shape.split("x")]

    ratios, least_ratios = [], []
    print("| game | Hannan | gap | fastest peer | its time | speed-up |\n" + "| --- " * 6 + "|")
    for family in (each for name in arguments.families for each in SETS.get(name, [name])):
        game = (family, sides[0], sides[-1], arguments.seed)
        seconds, gap = measure("Hannan", game, arguments.tol, None)
        if gap > arguments.tol:
            raise SystemExit(f"Hannan left a gap of {gap:g} on {family}")
        peer_seconds, peer = fastest_peer(
            game, arguments.peers, arguments.tol, arguments.limit, arguments.verbose
        )
        least_ratios.append(min(peer_seconds, arguments.limit) / seconds)
        comparison = f"none in {arguments.limit:g} s | | over {least_ratios[-1]:.3g}x"
        if peer:
            ratios.append(peer_seconds / seconds)
            comparison = f"{peer} | {peer_seconds * 1e3:,.5g} ms | {ratios[-1]:.3g}x"
        print(f"| {family} | {seconds * 1e3:.3g} ms | {gap:.0e} | {comparison} |", flush=True)
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"\nGeometric mean over the {len(ratios)} games that a peer solved: {mean:.3g}x")
    if len(ratios) < len(least_ratios):
        mean = statistics.geometric_mean(least_ratios)
        print(f"Over all {len(least_ratios)}, with the limit as the peer's time: over {mean:.3g}x")


if __name__ == "__main__":
    main()
