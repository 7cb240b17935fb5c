"""Solving zero-sum games."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from numpy import ndarray

from hannan import _core
from hannan._arrays import Vector
from hannan._computed import OracleGame, as_computed, solve_by_oracles
from hannan._exact import Exact, exact_from_text
from hannan._game import Game, as_game
from hannan._options import Options, Path, Progress
from hannan._results import Plottable
from hannan._sparse import Sparse


@dataclass(slots=True, eq=False)
class Solution(Plottable):
    """The true value lies in [lower, upper] whatever the status: the strategies guarantee it.

    `exact=True` adds `exact`, the same answer in Fractions. `max_entropy=True` adds `unique`,
    whether the game has no other equilibrium, and the shortfalls: what each action loses against
    the other player's strategy. `exact` and `unique` stay None if a limit was reached.
    `assumptions` says what a computed game's bounds take on trust. A warm start leaves a `basis`
    for the next; setting it to None frees that memory.
    """

    status: str
    value: float
    lower: float
    upper: float
    gap: float
    row_strategy: Vector
    column_strategy: Vector
    tol: float = field(repr=False)
    minimize: bool = field(repr=False)
    iterations: int = field(repr=False)
    seconds: float = field(repr=False)
    gap_trace: list[tuple[int, float]] = field(repr=False)
    notes: Sequence[str] = field(repr=False)
    assumptions: Sequence[str] = field(repr=False)
    basis: object = field(repr=False)
    row_labels: Sequence[Hashable] = field(repr=False)
    column_labels: Sequence[Hashable] = field(repr=False)
    exact: Exact | None = field(default=None, repr=False)
    unique: bool | None = field(default=None, repr=False)
    row_shortfalls: Vector | None = field(default=None, repr=False)
    column_shortfalls: Vector | None = field(default=None, repr=False)


def solve(
    payoffs: Any,
    tol: float | None = None,
    *,
    method: str = "auto",
    minimize: bool = False,
    exact: bool = False,
    max_entropy: bool = False,
    start: Solution | Path | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    checkpoint: Path | None = None,
    checkpoint_interval: float = 60,
    threads: int = 0,
    progress: Progress | None = None,
) -> Solution:
    """Find a zero-sum game's value and both optimal strategies, with bounds that prove them.

    Args:
        payoffs: The row player's gains: an array, nested lists, a DataFrame, a scipy.sparse
            matrix, a Game or a path; or a BlockGame, ProductGame, LinearOperator or OracleGame.
        tol: The gap to reach, as a fraction of the payoff range; 1e-9, or 1e-3 for a rule.
        method: "auto" is the fast solver; any of `learner_rules` plays that against itself.
        minimize: Read the entries as the row player's losses.
        exact: Prove the answer in rational arithmetic. Entries may then also be Fractions, Decimals
            or text such as "2/3", and a float is its shortest decimal: 0.1 is 1/10.
        max_entropy: Of all the optimal strategies, return those of greatest entropy.
        start: An earlier answer, or a file of one. The game may have changed or grown since.
        time_limit: Seconds after which the best certified answer so far comes back.
        memory_limit: Bytes that the solver may allocate; by default, what the machine has left.
        checkpoint: A file that keeps the best answer so far, for `start`.
        checkpoint_interval: Seconds between saves to it.
        threads: 0 takes every core.
        progress: Called with (lower, upper, seconds) about 20 times a second.
    """
    options = (
        tol, method, minimize, time_limit, threads, progress,
        memory_limit, start, checkpoint, checkpoint_interval,
    )  # fmt: skip
    if exact or max_entropy:
        return _solve_further(payoffs, options, exact, max_entropy)
    if type(payoffs) is ndarray and (fields := _core.solve_if_doubles(payoffs, options)):
        return Solution(*fields)
    return _solve_any(payoffs, options)


def _solve_any(payoffs: Any, options: Options) -> Solution:
    if isinstance(payoffs, OracleGame):
        fields, rows, columns = solve_by_oracles(payoffs, options)
        return _labelled(fields, Game(None, rows, columns))
    if computed := as_computed(payoffs):
        return Solution(*computed.solve(options))
    game = as_game(payoffs, sparse=True)
    solver = _core.solve_sparse if isinstance(game.payoffs, Sparse) else _core.solve
    return _labelled(solver(game.payoffs, options), game)


def _solve_further(payoffs: Any, options: Options, exact: bool, max_entropy: bool) -> Solution:
    if exact and max_entropy:
        raise ValueError("choose exact or max_entropy: the greatest entropy may be irrational")
    if isinstance(payoffs, OracleGame) or as_computed(payoffs):
        raise TypeError("exact and max_entropy need a stored matrix, not a computed game")
    game = as_game(payoffs, exact=bool(exact))
    if exact:
        fields, texts = _core.solve_exact(game.payoffs, game.exact_entries, options)
        solution = _labelled(fields, game)
        solution.exact = exact_from_text(*texts) if texts else None
        return solution
    fields, unique, rows, columns = _core.solve_max_entropy(game.payoffs, options)
    solution = _labelled(fields, game)
    solution.unique, solution.row_shortfalls, solution.column_shortfalls = unique, rows, columns
    return solution


def _labelled(fields: "_core._Solution", game: Game) -> Solution:
    solution = Solution(*fields)
    solution.row_labels, solution.column_labels = game.row_labels, game.column_labels
    solution.notes = [*game.notes, *solution.notes] if solution.notes else game.notes
    return solution
