"""Sparse, stacked, warm-started and computed games."""

import copy
import itertools
import pickle
import runpy
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.optimize
import scipy.sparse
import scipy.sparse.linalg

import hannan

HERE = Path(__file__).parent


def value_by_linprog(a):
    rows, columns = a.shape
    return scipy.optimize.linprog(
        np.r_[np.zeros(columns), 1],
        np.c_[a, -np.ones(rows)],
        np.zeros(rows),
        [np.r_[np.ones(columns), 0]],
        [1],
        [(0, None)] * columns + [(None, None)],
    ).fun


def uniform(*shape):
    return np.random.default_rng(sum(shape)).uniform(-1, 1, shape)


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "lil", "dok"])
def test_every_sparse_layout_gives_the_dense_value(layout):
    a = np.round(4 * uniform(30, 40) ** 5).astype(int)
    for kind in scipy.sparse.csr_array, scipy.sparse.csr_matrix:
        sparse = kind(a).asformat(layout)
        s = hannan.solve(sparse)
        assert s.value == pytest.approx(value_by_linprog(a), abs=1e-8)
        assert hannan.verify(sparse, s) and hannan.verify(a, s)


def test_repeated_sparse_entries_are_summed_and_the_matrix_is_left_alone():
    a = scipy.sparse.csr_array(([1.0, 3, 1, 2], [1, 0, 0, 1], [0, 3, 4]), shape=(2, 2))
    assert hannan.solve(a).value == pytest.approx(8 / 5)
    assert a.nnz == 4


def test_a_sparse_game_is_never_made_dense(tmp_path):
    side = 300_000  # 720 GB if it were
    a = scipy.sparse.diags_array(np.resize([1.0, 2.0], side))
    scipy.io.mmwrite(tmp_path / "game.mtx", a)
    for game in a, tmp_path / "game.mtx":
        s = hannan.solve(game, 1e-7)
        assert s.status == "converged" and s.lower <= 4 / (3 * side) <= s.upper
        assert hannan.verify(game, s)


def test_a_stack_gives_what_single_calls_do():
    for stack in uniform(50, 4, 6), uniform(6, 4, 50).T.astype(np.float32), np.ones((2, 1, 1), int):
        many = hannan.solve_many(stack, minimize=True)
        singles = [hannan.solve(a.copy(), minimize=True) for a in stack]
        for name in "status", "value", "lower", "upper", "gap", "row_strategy", "column_strategy":
            assert np.array_equal(getattr(many, name), [getattr(s, name) for s in singles])
        assert many.value[0] == pytest.approx(-value_by_linprog(-stack[0]), abs=1e-7)
    assert hannan.solve_many(np.ones((0, 2, 3))).column_strategy.shape == (0, 3)


def test_a_bad_stack_is_refused():
    with pytest.raises(ValueError, match="3 dimensions"):
        hannan.solve_many(np.eye(2))
    with pytest.raises(ValueError, match=r"game 2 .* row 1, column 2"):
        hannan.solve_many([[[1, 2]], [[1, np.nan]]])


def test_a_warm_start_follows_a_growing_game_and_can_be_copied():
    a = uniform(210, 215)
    s = None
    for side in range(200, 211):
        s = hannan.solve(a[:side, : side + 5], start=s)
    assert s.value == pytest.approx(value_by_linprog(a), abs=1e-8)
    assert hannan.solve(a, start=s).iterations == 0
    for clone in pickle.loads(pickle.dumps(s)), copy.deepcopy(s):
        assert clone.basis is None
        assert hannan.solve(a, start=clone).value == pytest.approx(s.value, abs=1e-12)
    with pytest.raises(TypeError, match="start must be"):
        hannan.solve(a, start=3)


def test_an_interrupted_solve_resumes_from_its_checkpoint(tmp_path):
    a, path, calls = uniform(400, 400), tmp_path / "checkpoint.json", itertools.count()

    def entries(rows, columns):
        if next(calls) == budget:
            raise KeyboardInterrupt
        return a[np.ix_(rows, columns)]

    budget, game = None, hannan.BlockGame(a.shape, entries)
    options = {"tol": 1e-3, "memory_limit": 400_000}
    whole = hannan.solve(game, **options)
    budget, calls = next(calls), itertools.count()
    with pytest.raises(KeyboardInterrupt):
        hannan.solve(game, checkpoint=path, checkpoint_interval=0, **options)
    resumed = hannan.solve(a, start=path, **options)
    assert resumed.status == "converged" and resumed.iterations < whole.iterations / 2


def test_a_released_checkpoint_opens():
    s = hannan.solve([[4, 1], [1, 2]], start=HERE / "format_1" / "checkpoint.json")
    assert s.value == 1.75


def test_a_finish_that_does_not_fit_says_so():
    s = hannan.solve(uniform(300, 300), memory_limit=300_000)
    assert s.status == "stalled" and "memory limit" in s.notes[0] and s.gap < 1e-3


def test_blocks_and_products_give_the_stored_value():
    a = uniform(150, 170)
    value = value_by_linprog(a)
    for game in (
        hannan.BlockGame(a.shape, lambda rows, columns: a[np.ix_(rows, columns)]),
        hannan.ProductGame(a.shape, lambda y: a @ y, lambda x: x @ a),
        scipy.sparse.linalg.aslinearoperator(a),
    ):
        s = hannan.solve(game)
        assert s.value == pytest.approx(value, abs=1e-8) and len(s.assumptions) == 1
        assert hannan.verify(game, s) and hannan.verify(a, s)


def test_what_goes_wrong_in_a_callback_reaches_the_caller():
    def fail(*_):
        raise LookupError("mine")

    for game in (
        hannan.BlockGame((2, 2), fail),
        hannan.ProductGame((2, 2), fail, fail),
        hannan.OracleGame("a", "b", lambda *_: [[0]], fail, fail),
    ):
        with pytest.raises(LookupError, match="mine"):
            hannan.solve(game)
    with pytest.raises(ValueError, match=r"entries returned the shape \(3, 2\)"):
        hannan.solve(hannan.BlockGame((2, 3), lambda rows, columns: np.ones((3, 2))))
    with pytest.raises(ValueError, match="memory limit"):
        hannan.solve(hannan.BlockGame((2**31 - 1, 2**31 - 1), fail), memory_limit=1e9)


def test_blotto_by_oracle_agrees_with_its_stored_matrix():
    blotto = runpy.run_path(str(HERE.parents[1] / "examples" / "blotto.py"))["blotto"]
    worths = np.array([1, 2, 3.5, 5])
    every = [sent for sent in itertools.product(range(9), repeat=4) if sum(sent) == 8]
    a = np.sign(np.array(every)[:, None] - np.array(every)) @ worths
    s = hannan.solve(blotto(8, worths))
    rows, columns = (
        [every.index(tuple(k)) for k in side] for side in (s.row_labels, s.column_labels)
    )
    assert s.lower <= (s.row_strategy @ a[rows]).min() <= hannan.solve(a).value + 1e-12
    assert s.upper >= (a[:, columns] @ s.column_strategy).max() and s.gap < 1e-8

    large = hannan.solve(blotto(100, np.arange(1, 11) / 55), 5e-4)
    assert large.lower <= 0 <= large.upper and large.gap <= 1e-3
