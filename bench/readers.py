"""Time the command's readers: on large files beside peers, at start-up, and as input grows."""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, cycle, islice
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.io

HANNAN = shutil.which("hannan") or "hannan"
RNG = np.random.default_rng(2027)

# A small process starts the command, since a child's peak memory counts its parent's.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e3)
"""


def run(*arguments: object) -> tuple[float, float]:
    """The whole command's seconds, and its peak megabytes, counting mapped pages of the file."""
    command = [sys.executable, "-S", "-c", LAUNCHER, HANNAN, *map(str, arguments)]
    seconds, megabytes = map(float, subprocess.check_output(command).split())
    return seconds, megabytes


def write(path: Path, lines: Iterable[str]) -> Path:
    with path.open("w") as file:
        file.writelines(line + "\n" for line in lines)
    return path


def rows(count: int, width: int, form: str = "{:.4f}", scale: float = 1) -> Iterator[str]:
    """Random numbers from 0 to `scale`. A block of them repeats, to save time in writing."""
    block = scale * RNG.random((min(count, 1 + 300_000 // width), width))
    return islice(cycle(",".join(map(form.format, row)) for row in block.tolist()), count)


def game(height: int, width: int, form: str = "{:.4f}", scale: float = 1) -> Iterator[str]:
    """The last row dominates, so the solve is one pass and the time is the reader's."""
    return chain(
        rows(height - 1, width, form, scale), [",".join([form.format(2.0 * scale)] * width)]
    )


def nfg(side: int, outcomes: bool = False) -> Iterator[str]:
    yield f'NFG 1 R "" {{ "A" "B" }} {{ {side} {side} }}'
    if not outcomes:
        yield from chain(rows(side - 1, side, "{0} -{0}"), ["-1 1 " * side])
        return
    yield from chain("{", rows(side - 1, side, '{{ "" {0}, -{0} }}'), ['{ "" -1, 1 }' * side], "}")
    yield from (" ".join(map(str, range(k * side + 1, (k + 1) * side + 1))) for k in range(side))


def mtx(entries: int) -> Iterator[str]:
    """In no order, with 100 entries to a row on average."""
    side = entries // 100
    yield f"%%MatrixMarket matrix coordinate real general\n{side} {side} {entries}"
    for _ in range(100):
        # The last row is left empty, and so dominates.
        places = RNG.integers(1, side, (2, side)).tolist()
        yield "\n".join(map("{} {} -{}".format, *places, RNG.random(side).tolist()))


def large(folder: Path) -> None:
    pandas = partial(pd.read_csv, header=None)
    cases: list[tuple[str, Iterable[str], Callable[[Path], object] | None]] = [
        ("CSV, 5,100², all digits", game(5100, 5100, "{}"), pandas),
        ("CSV, 8,450², 4 decimals", game(8450, 8450), pandas),
        ("CSV, 11,350², integers", game(11350, 11350, "{:.0f}", 1000), pandas),
        ("CSV, 7,150,000 x 10, 4 decimals", game(7_150_000, 10), pandas),
        (".nfg, 3,560², payoffs", nfg(3560), None),
        (".nfg, 3,000², outcomes", nfg(3000, outcomes=True), None),
        (".mtx, 10,000,000 entries", mtx(10_000_000), lambda path: scipy.io.mmread(path).tocsr()),
    ]
    print("| file | MB | `hannan solve` | MB/s | peak MB | pandas or SciPy | ratio |")
    print("| --- " * 7 + "|")
    for name, lines, peer in cases:
        path = write(folder / ("game.mtx" if "mtx" in name else "game"), lines)
        size = path.stat().st_size / 1e6
        seconds, peak = min(run("solve", path) for _ in range(3))
        theirs = peer and min(timeit.repeat(partial(peer, path), number=1, repeat=3))
        versus = f"{theirs:.2f} s | {theirs / seconds:.1f}" if theirs else " | "
        ours = f"{seconds:.2f} s | {size / seconds:.0f} | {peak:.0f}"
        print(f"| {name} | {size:.0f} | {ours} | {versus} |")
        path.unlink()


def startup(folder: Path) -> None:
    path = write(folder / "game", [",R,P,S", "R,0,-1,2", "P,1,0,-1", "S,-1,1,0"])
    solve = partial(subprocess.run, [HANNAN, "solve", path], stdout=subprocess.DEVNULL, check=True)
    times = timeit.repeat(solve, number=1, repeat=100)
    print(f"A 3 x 3 game, from start to exit: median {1e3 * statistics.median(times):.1f} ms")


def named(count: int, width: int, key: Callable[[int], object] = lambda row: row) -> Iterator[str]:
    """A column `id`, then `y`, `x1`, `x2`, ..."""
    yield ",".join(["id", "y", *(f"x{k}" for k in range(1, width))])
    yield from (f"{key(k)},{row}" for k, row in enumerate(rows(count, width)))


def votes(count: int, width: int) -> Iterator[str]:
    yield ",".join(["y", *(f"x{k}" for k in range(1, width))])
    yield from rows(count, width, "{:.0f}")


def long_labels(length: int) -> Iterator[str]:
    return chain(["\t" + "c" * length + "\td"], ("r" * length + f"{k}\t{k}\t7.5" for k in range(9)))


def many_series(count: int) -> Iterator[str]:
    return named(5 * count, 4, lambda row: f"s{row % count}")


COMBINE = "combine {table} --outcome y"
MAJORITY = f"{COMBINE} --rule weighted-majority"
# What grows, the command, the table for a size, and the smaller size. A command that keeps a state
# is measured on its second run.
GROWTH: list[tuple[str, str, Callable[[int], Iterable[str]], int]] = [
    ("rows", "solve {table} --json", partial(game, width=3), 300_000),
    ("columns", "solve {table} --json", partial(game, 3), 300_000),
    ("label length", "solve {table}", long_labels, 300_000),
    ("rows", "learn {table}", partial(named, width=5), 200_000),
    ("columns", "learn {table} --state {state}", partial(named, 10), 30_000),
    ("columns", "play {table} --rounds 10 --column fixed:x7", partial(named, 3), 30_000),
    ("rows", COMBINE, partial(named, width=5), 50_000),
    ("rows", COMBINE + " --output {output}", partial(named, width=5), 200_000),
    ("rows", COMBINE + " --id id --state {state}", partial(named, width=5), 50_000),
    ("columns", COMBINE, partial(named, 20), 5000),
    ("columns", COMBINE + " --state {state}", partial(named, 20), 5000),
    ("series", COMBINE + " --by id --json", many_series, 3000),
    ("series", COMBINE + " --by id --state {state}", many_series, 2000),
    ("rows", MAJORITY, partial(votes, width=5), 200_000),
    ("columns", MAJORITY + " --json", partial(votes, 20), 5000),
    ("rows", "calibrate {table} --outcome y --forecast x1", partial(votes, width=2), 100_000),
    ("columns", "calibrate {table} --outcome y --forecast x1", partial(votes, 20), 30_000),
    ("rows", "pace {table} --request id --limits x1=1 --cost y", partial(named, width=2), 200_000),
]


def growth(folder: Path) -> None:
    paths = {name: folder / name for name in ("table", "state", "output")}
    print("| command | what grows | from | seconds | peak MB |\n" + "| --- " * 5 + "|")
    for what, command, table, size in GROWTH:
        measured = []
        for count in size, 10 * size:
            write(paths["table"], table(count))
            paths["state"].unlink(missing_ok=True)
            arguments = [word.format(**paths) for word in command.split()]
            measured.append([run(*arguments) for _ in range(1 + ("{state}" in command))][-1])
        (few, light), (many, heavy) = measured
        shown = command.format(table="T", state="S", output="O")
        costs = f"{few:.3f} → {many:.3f} | {light:.0f} → {heavy:.0f}"
        print(f"| `{shown}` | {what} | {size:,} | {costs} |")


def main() -> None:
    parts = {part.__name__: part for part in (large, startup, growth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as folder:
        for name in [only] if only else parts:
            parts[name](Path(folder))
            print()


if __name__ == "__main__":
    main()
