import dataclasses
import multiprocessing
import pickle
import signal
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import scipy.optimize
import scipy.sparse

import games
import hannan

SMALL = np.array([[4.0, 1, 9], [1, 2, 9]])


def gap_of(a, solution):
    for strategy in solution.row_strategy, solution.column_strategy:
        assert strategy.min() >= 0
        assert strategy.sum() == pytest.approx(1, abs=1e-14)
    return (a @ solution.column_strategy).max() - (solution.row_strategy @ a).min()


@pytest.mark.parametrize("family", games.FAMILIES)
def test_the_value_agrees_with_linprog(family):
    a = games.make(family, 130, 170, 1)
    n, m = a.shape
    program = scipy.optimize.linprog(
        np.r_[np.zeros(m), 1],
        A_ub=np.c_[a, -np.ones(n)],
        b_ub=np.zeros(n),
        A_eq=[np.r_[np.ones(m), 0]],
        b_eq=[1],
        bounds=[(0, None)] * m + [(None, None)],
        method="highs-ipm",
    )
    assert hannan.solve(a).value == pytest.approx(program.fun, abs=1e-6)


@pytest.mark.parametrize("shape", [(40, 50), (1500, 1500), (200, 20000)])
@pytest.mark.parametrize("family", sorted(games.FAMILIES))
def test_benchmark_families_converge(family, shape):
    if family == "skill":  # it is cut from a square
        shape = (shape[0], min(shape[1], 2000))
    a = games.make(family, *shape, 3)
    solution = hannan.solve(a)
    assert solution.status == "converged"
    assert gap_of(a, solution) <= solution.gap + 1e-14 <= 1e-9 * np.ptp(a)


@pytest.mark.parametrize(
    "payoffs",
    [
        SMALL.tolist(),
        SMALL.astype(np.int8),
        SMALL.astype(np.float16),
        SMALL.astype(">f8"),
        np.asfortranarray(SMALL, np.float32),
        np.repeat(SMALL, 2, axis=1)[:, ::2],
        SMALL[::-1].copy()[::-1],
        np.frombuffer(b"x" + SMALL.tobytes(), offset=1).reshape(2, 3),
        [[Fraction(int(entry)) for entry in row] for row in SMALL],
        scipy.sparse.csr_matrix(SMALL),
        pd.DataFrame(SMALL).convert_dtypes(),
    ],
)
def test_any_kind_of_matrix(payoffs):
    solution = hannan.solve(payoffs)
    assert solution.value == 1.75
    assert solution.column_strategy == pytest.approx([0.25, 0.75, 0])


def test_labels_come_back(write):
    frame = pd.DataFrame(SMALL, index=["up", "down"], columns=list("abc"))
    path = write(frame.to_csv())
    for source in frame, path, str(path), hannan.read_game(path):
        solution = pickle.loads(pickle.dumps(hannan.solve(source)))
        assert (solution.row_labels, solution.column_labels) == (["up", "down"], list("abc"))
        assert solution.value == 1.75


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_arrays_are_read_in_place(dtype, order, tmp_path):
    a = np.array(games.make("uniform", 400, 500, 0), dtype, order=order)
    a.flags.writeable = False
    tracemalloc.start()
    solution = hannan.solve(a)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < a.nbytes / 10
    assert gap_of(a, solution) < 1e-9
    np.save(tmp_path / "a.npy", a)
    assert np.array_equal(hannan.read_game(tmp_path / "a.npy").payoffs, a)


@pytest.mark.parametrize(
    ("payoffs", "error", "reason"),
    [
        ([1, 2], ValueError, "2 dimensions"),
        ([[]], ValueError, "1 x 0"),
        ([[1, 2], [3]], ValueError, "row 2"),
        ([[1, 2], [3, np.nan]], ValueError, "row 2, column 2"),
        (np.ma.masked_equal(SMALL, 2), ValueError, "row 2, column 2"),
        ([[1j]], TypeError, "complex"),
        (pd.DataFrame({"a": [1, 2], "b": [3, "x"]}), TypeError, "row 2, column 2"),
        ("absent.csv", ValueError, "absent.csv"),
    ],
)
def test_bad_input(payoffs, error, reason):
    with pytest.raises(error, match=reason):
        hannan.solve(payoffs)


def test_verify():
    solution = hannan.solve(SMALL, minimize=True)
    assert hannan.verify(SMALL, solution)
    forged = hannan.verify(SMALL, dataclasses.replace(solution, minimize=False))
    assert not forged
    assert "only guarantees" in forged.problems[0]


@pytest.fixture(scope="module")
def slow_game():
    return games.make("silent_duel", 5000, 5000, 0)


def test_ctrl_c_from_a_thread_that_runs_during_the_solve(slow_game):
    reports = []
    started = threading.Event()

    def press():
        started.wait()
        signal.raise_signal(signal.SIGINT)

    presser = threading.Thread(target=press)
    presser.start()
    with pytest.raises(KeyboardInterrupt):
        hannan.solve(
            slow_game, threads=1, progress=lambda *now: (reports.append(now), started.set())
        )
    presser.join()
    lower, upper, _ = reports[-1]
    assert lower < 0 < upper


def value_of(seed):
    return hannan.solve(games.make("uniform", 500, 500, seed)).value


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_threads_and_forked_workers_agree():
    expected = [value_of(seed) for seed in range(4)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(value_of, range(4))) == expected
    with multiprocessing.get_context("fork").Pool(2) as workers:
        assert workers.map_async(value_of, range(4)).get(60) == expected


@pytest.mark.parametrize("family", ["binary", "near_singular", "scaled_rows", "hide_and_seek"])
def test_scattered_forbidden_moves_leave_the_value_of_the_safe_rows(family):
    a = games.make(family, 260, 300, 5)
    forbidden = np.random.default_rng(5).random(a.shape) < 0.004
    value, size = hannan.solve(a[~forbidden.any(axis=1)]).value, np.ptp(a)
    marked = np.where(forbidden, -1e12 * size, a)
    for solution in hannan.solve(marked), hannan.solve(marked.T, minimize=True):
        assert solution.gap <= 1e-9 * size
        assert solution.value == pytest.approx(value, abs=1e-9 * size)
