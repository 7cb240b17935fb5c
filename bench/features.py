"""Time every feature through C++, Python and the command, small and large, beside a baseline."""

import argparse
import json
import multiprocessing
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.io

import games
import hannan
import peers
import sparse
import textbook
from answers import print_header, print_row, symmetric_games
from solvers import relative_gap


@dataclass
class Case:
    """Its files are in the working directory."""

    input: str
    cpp: str  #: the arguments of features.cpp
    python: Callable
    command: str | None
    baseline: str
    prepare: Callable  #: builds the baseline's model, untimed, and returns the call to time
    agree: Callable  #: takes our result and the baseline's


def timed(prepare):
    """The last result, and the median time of as many calls as fill 0.3 s after a first one.

    That one is only to warm up, unless it takes over 2 s.
    """
    times, total = [], 0
    while not times or (times[0] < 2 and total - times[0] < 0.3):
        call = prepare()
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
        total += times[-1]
    return result, statistics.median(times[1:] or times)


def ready(function, *arguments, **options):
    """A `prepare` with nothing to build."""
    return lambda: partial(function, *arguments, **options)


def close(ours, theirs, tol=1e-7):
    return np.allclose(np.ravel(ours), np.ravel(theirs), rtol=0, atol=tol)


def saved(array, name="game.npy"):
    np.save(name, array)
    return array


def write_table(columns):
    pd.DataFrame(columns).to_csv("table.csv", index=False)


def run_command(arguments):
    return subprocess.check_output(["hannan", *arguments.split(), "--json"])


def nash_averaging(margins):
    import pyspiel
    from open_spiel.python.algorithms.nash_averaging import nash_averaging

    return partial(nash_averaging, pyspiel.create_matrix_game(margins, -margins))


def solve(rng, side, peer):
    a = saved(games.uniform(rng, side, side))
    return Case(
        f"uniform {side:,}², .npy",
        "game.npy",
        partial(hannan.solve, a),
        "solve game.npy",
        peer,
        partial(peers.PEERS[peer], a, 1e-9),
        lambda ours, theirs: close(ours.row_strategy, theirs[0], 1e-5),
    )


def solve_sparse(_rng, side, peer, tol=1e-4):
    a = sparse.make("cubic", side)
    scipy.io.mmwrite("game.mtx", a)
    # PDLP's own test would overshoot our gap, so it gets just enough iterations, to within 20%.
    runs = (partial(peers.ortools_pdlp, a, 0, int(1.2**power)) for power in range(15, 99))
    if peer != "OR-Tools PDLP":
        runs = [partial(peers.PEERS[peer], a, tol)]
    return Case(
        f"{side:,}², 10 entries a row, to {tol:g}, .mtx",
        f"game.mtx {tol}",
        partial(hannan.solve, a, tol),
        f"solve game.mtx --tol {tol}",
        peer,
        next(run for run in runs if relative_gap(a, *run()()) <= tol),
        lambda ours, theirs: relative_gap(a, ours.row_strategy, theirs[1]) <= 2 * tol,
    )


def solve_many(rng, count):
    from quantecon.optimize import minmax

    stack = saved(games.uniform(rng, count * 10, 10)).reshape(count, 10, 10)
    minmax(stack[0])  # compile
    return Case(
        f"{count:,} uniform games of 10²",
        "game.npy",
        partial(hannan.solve_many, stack),
        None,
        "QuantEcon",
        ready(lambda: [minmax(a)[0] for a in stack]),
        lambda ours, theirs: close(ours.value, theirs, 1e-6),
    )


def exact(rng, side):
    import pygambit

    a = saved(rng.integers(-100, 101, (side, side)))
    table = pygambit.Game.from_arrays(a, -a)
    return Case(
        f"integers, {side}², .npy",
        "game.npy",
        partial(hannan.solve, a, exact=True),
        "solve game.npy --exact",
        "pygambit",
        ready(pygambit.nash.lp_solve, table, rational=True),
        lambda ours, theirs: (
            ours.exact.value == theirs.equilibria[0].payoff(next(iter(table.players)))
        ),
    )


def max_entropy(_rng, side):
    a = saved(dict(symmetric_games(side))["uniform with clones"])
    return Case(
        f"symmetric with clones, {side}², .npy",
        "game.npy",
        partial(hannan.solve, a, max_entropy=True),
        "solve game.npy --max-entropy",
        "OpenSpiel",
        partial(nash_averaging, a),
        lambda ours, theirs: close(ours.row_strategy, theirs[0], 1e-3),
    )


def verify(rng, side):
    a = saved(games.uniform(rng, side, side))
    Path("result.json").write_bytes(run_command("solve game.npy"))
    claimed = hannan.solve(a)
    return Case(
        f"uniform {side:,}², .npy",
        "game.npy result.json",
        partial(hannan.verify, a, claimed),
        "verify game.npy result.json",
        "NumPy",
        ready(relative_gap, a, claimed.row_strategy, claimed.column_strategy),
        lambda ours, theirs: ours.valid and close(ours.upper - ours.lower, theirs * np.ptp(a)),
    )


def rank(rng, players, count):
    left = rng.integers(0, players, count)
    right = (left + rng.integers(1, players, count)) % players
    won = rng.uniform(-1, 1, count) < games.skill(rng, players, players)[left, right]
    write_table(
        {
            "winner": [f"p{k:03}" for k in np.where(won, left, right)],
            "loser": [f"p{k:03}" for k in np.where(won, right, left)],
        }
    )
    table = pd.read_csv("table.csv")

    def first_tier():
        codes, _ = pd.factorize(pd.concat([table.winner, table.loser]), sort=True)
        wins = np.bincount(codes[:count] * players + codes[count:], minlength=players**2)
        wins = wins.reshape(players, players)
        return nash_averaging((wins - wins.T) / np.maximum(wins + wins.T, 1))()[0]

    return Case(
        f"{count:,} games of {players} players, CSV",
        "table.csv",
        partial(hannan.rank, table),
        "rank table.csv",
        "pandas and OpenSpiel, first tier only",
        ready(first_tier),
        lambda ours, theirs: all(
            close(p.probability, theirs[int(p.name[1:])], 1e-3) for p in ours.players
        ),
    )


def learn(rng, rounds):
    table = saved(games.uniform(rng, rounds, 10))
    return Case(
        f"{rounds:,} rounds of 10 actions, .npy",
        "game.npy",
        partial(hannan.learn, table),
        "learn game.npy",
        "NumPy loop",
        ready(lambda: textbook.run(textbook.adahedge(10), table)),
        lambda ours, theirs: close(ours.strategy, theirs[0]),
    )


def play(rng, side, rounds):
    a = saved(games.uniform(rng, side, side))

    def loop():
        row, column = textbook.adahedge(side), textbook.adahedge(side)
        x, y, gains, losses = next(row), next(column), 0, 0
        for _ in range(rounds):
            gain, loss = a @ y, x @ a
            x, y, gains, losses = row.send(gain), column.send(-loss), gains + gain, losses + loss
        return (gains.max() - losses.min()) / rounds

    return Case(
        f"{rounds:,} rounds of uniform {side:,}², .npy",
        f"game.npy {rounds}",
        partial(hannan.play, a, rounds=rounds),
        f"play game.npy --rounds {rounds}",
        "NumPy loop",
        ready(loop),
        lambda ours, theirs: close(ours.gap, theirs, 1e-5),
    )


def combine(rng, rows):
    outcomes = saved((100 + rng.normal(size=(rows, 1)).cumsum(0) / 100).round(4), "outcomes.npy")
    forecasts = saved((outcomes + rng.normal(size=(rows, 10)) * np.linspace(1, 3, 10)).round(4))
    write_table({f"e{k}": forecasts[:, k] for k in range(10)} | {"y": outcomes[:, 0]})
    return Case(
        f"MLpol, {rows:,} rows of 10 experts, CSV",
        "game.npy outcomes.npy",
        partial(hannan.combine, forecasts, outcomes[:, 0], "mlpol"),
        "combine table.csv --outcome y --rule mlpol",
        "NumPy loop",
        ready(textbook.mlpol, forecasts, outcomes[:, 0]),
        lambda ours, theirs: close(ours.predictions, theirs, 1e-5),
    )


def approach(rng, side, rounds):
    import pyblackwell

    a, moves = games.uniform(rng, side, side), rng.integers(0, side, rounds).tolist()
    regrets, target = a.T[None] - a[:, :, None], {"type": "nonpositive_orthant"}
    Path("problem.json").write_text(json.dumps({"payoffs": regrets.tolist(), "target": target}))
    Path("moves.txt").write_text("".join(f"{move + 1}\n" for move in moves))
    game = pyblackwell.MatrixGame(regrets)
    box = pyblackwell.BoxTarget(np.full(side, -np.inf), np.zeros(side))

    def loop():
        player, total = pyblackwell.BlackwellApproachability(game, box), 0
        for move in moves:
            payoff = game.payoff(player.strategy(), move)
            player.update(payoff, env_action=move)
            total += payoff
        return np.linalg.norm(np.maximum(total / rounds, 0))

    return Case(
        f"{rounds:,} rounds of {side}³ regrets, JSON",
        f"problem.json recorded:moves.txt {rounds}",
        partial(hannan.approach, regrets, target, rounds=rounds, opponent=hannan.Recorded(moves)),
        f"approach problem.json --rounds {rounds} --opponent recorded:moves.txt",
        "pyblackwell, no verdict",
        ready(loop),
        # Ties send the two down different paths.
        lambda ours, theirs: max(ours.run.distance, theirs) <= ours.run.distance_bound,
    )


def pace(rng, count, limit=0.45):
    usage = saved(rng.random((count, 12)).round(6)).reshape(count, 4, 3)
    costs = saved(rng.random((count, 4)).round(6), "costs.npy")
    columns = dict(zip("abc", usage.reshape(-1, 3).T, strict=True))
    write_table(columns | {"request": np.arange(4 * count) // 4, "cost": costs.ravel()})

    def loop():
        excess = usage - limit
        scales = (excess**2).mean(1).cumsum(0)
        priced_costs = costs / np.sqrt((np.ptp(costs, axis=1) ** 2).cumsum())[:, None]
        debt, choices = np.zeros(3), []
        for options, scale, cost in zip(excess, scales, priced_costs, strict=True):
            choices.append((options @ (debt / scale) + cost).argmin())
            debt = np.maximum(debt + options[choices[-1]], 0)
        return choices

    return Case(
        f"{count:,} requests of 4 options, 3 limits, CSV",
        f"game.npy costs.npy {limit}",
        partial(hannan.pace, usage, [limit] * 3, costs),
        f"pace table.csv --request request --cost cost --limits a={limit},b={limit},c={limit}",
        "NumPy loop",
        ready(loop),
        lambda ours, theirs: close(ours.choices, theirs),
    )


def calibrate(rng, rounds):
    forecasts = rng.random(rounds).round(6)
    outcomes = 1.0 * (rng.random(rounds) < forecasts**2)
    write_table({"forecast": forecasts, "outcome": outcomes})

    def vectorised():
        """Hedge's mix of the forecast and of its bin's past mean on each grid."""
        members = [forecasts]
        for bins in 2 ** np.arange(8):
            groups = pd.Series(outcomes).groupby(np.minimum(forecasts * bins, bins - 1).astype(int))
            sums, counts = groups.cumsum().to_numpy() - outcomes, groups.cumcount().to_numpy()
            members.append(np.where(counts > 0, sums / np.maximum(counts, 1), forecasts))
        losses = (np.array(members) - outcomes) ** 2
        past = losses.cumsum(1) - losses
        weights = np.exp((past.min(0) - past) / 2)
        return (weights * members).sum(0) / weights.sum(0)

    return Case(
        f"{rounds:,} forecasts, CSV",
        "table.csv",
        partial(hannan.calibrate, forecasts, outcomes),
        "calibrate table.csv --forecast forecast --outcome outcome",
        "pandas, vectorised",
        ready(vectorised),
        lambda ours, theirs: close(ours.predictions, theirs),
    )


#: Each feature's arguments for a small case and a large one.
SIZES = {
    solve: [(10, "QuantEcon"), (1000, "PIQP")],
    solve_sparse: [(1000, "HiGHS simplex"), (30_000, "OR-Tools PDLP")],
    solve_many: [(100,), (100_000,)],
    exact: [(10,), (60,)],
    max_entropy: [(20,), (300,)],
    verify: [(10,), (3000,)],
    rank: [(10, 2000), (200, 1_000_000)],
    learn: [(1000,), (250_000,)],
    play: [(10, 1000), (1000, 1000)],
    combine: [(1000,), (250_000,)],
    approach: [(3, 100), (20, 1000)],
    pace: [(1000,), (250_000,)],
    calibrate: [(1000,), (1_000_000,)],
}


def duration(seconds):
    unit, size = next((u for u in (("s", 1), ("ms", 1e-3)) if seconds >= u[1]), ("µs", 1e-6))
    return f"{float(f'{seconds / size:.3g}'):g} {unit}"


def measure(timer, feature, size):
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        case = feature(np.random.default_rng(2027), *size)
        time.sleep(0.2)  # until the set-up's threads have stopped spinning
        cpp = float(subprocess.check_output([timer, feature.__name__, *case.cpp.split()]))
        ours, python = timed(ready(case.python))
        command = duration(timed(ready(run_command, case.command))[1]) if case.command else "none"
        theirs, baseline = timed(case.prepare)
    assert np.all(getattr(ours, "status", "converged") == "converged"), case.input
    assert case.agree(ours, theirs), case.input
    ratio = f"{float(f'{baseline / python:.3g}'):,g}x"
    times = duration(cpp), duration(python), command, f"{case.baseline}: {duration(baseline)}"
    return feature.__name__.replace("_sparse", ", sparse"), case.input, *times, ratio


def main():
    names = {feature.__name__: feature for feature in SIZES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--build", type=Path, default="build/python")
    arguments = parser.parse_args()
    timer = arguments.build.resolve() / "bench" / "hannan_features"
    print_header("feature", "input", "C++", "Python", "command", "baseline", "baseline / Python")
    # A process for each row, since HiGHS and OR-Tools cannot share one.
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        for feature in map(names.get, arguments.only):
            for size in SIZES[feature]:
                print_row(*pool.apply(measure, (timer, feature, size)))


if __name__ == "__main__":
    main()
