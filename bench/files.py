"""Games in .npy files through the command: one too large to copy, and one shared by MPI ranks."""

import argparse
import contextlib
import json
import re
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np


def write_uniform(path, side, dtype):
    a = np.lib.format.open_memmap(path, "w+", dtype, (side, side))
    rng = np.random.default_rng(2027)
    for row in a:
        row[:] = 2 * rng.random(side, dtype) - 1
    a.flush()


def memory_of(process):
    """Private and resident bytes of each hannan process at or under this one."""
    with contextlib.suppress(OSError, TypeError):
        status = Path(f"/proc/{process}/status").read_text()
        if status.startswith("Name:\thannan"):
            yield [
                1024 * int(re.search(rf"{key}:\s+(\d+)", status)[1]) for key in ("RssAnon", "VmHWM")
            ]
        for child in Path(f"/proc/{process}/task/{process}/children").read_text().split():
            yield from memory_of(child)


def run(name, command, folder):
    with open(folder / "result.json", "w+") as output:
        start, peaks = time.perf_counter(), np.zeros(2)
        job = subprocess.Popen([*map(str, command), "--json"], stdout=output)
        while job.poll() is None:
            peaks = np.max([peaks, *memory_of(job.pid)], axis=0)
            time.sleep(0.02)
        whole = time.perf_counter() - start
        output.seek(0)
        result = json.load(output)
    print(
        f"| {name} | {result['status']} | {result['work']['rounds']} | {result['work']['pivots']}"
        f" | {result['seconds']:.3g} s | {whole:.3g} s |",
        *(f"{peak / 1e6:,.0f} MB |" for peak in peaks),
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["mapped", "ranks"])
    job = parser.parse_args().job
    print("| run | status | rounds | pivots | solve | command | private | resident |")
    print("| --- " * 8 + "|")
    with tempfile.TemporaryDirectory(dir="build") as name:
        folder = Path(name)
        solve = ["hannan", "solve", folder / "game.npy"]
        if job == "mapped":
            write_uniform(folder / "game.npy", 30000, np.float32)
            run("30,000² float32, 1e-4", [*solve, "--tol", 1e-4], folder)
            return
        write_uniform(folder / "game.npy", 10000, np.float64)
        mpirun = ["mpirun", "--allow-run-as-root", "-n", 2]
        for tol in 1e-3, 1e-4, 1e-9:
            run(f"two threads, {tol:g}", [*solve, "--tol", tol, "--threads", 2], folder)
            run(f"two ranks, {tol:g}", [*mpirun, *solve, "--tol", tol, "--threads", 1], folder)


if __name__ == "__main__":
    main()
