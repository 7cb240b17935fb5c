"""Solving zero-sum games."""

from dataclasses import dataclass
from typing import Any

from numpy import ndarray

from hannan import _core, _fields
from hannan._computed import OracleGame, as_computed, solve_by_oracles
from hannan._exact import as_fractions
from hannan._game import Game, as_game
from hannan._options import Options, Path, Progress
from hannan._results import Plottable
from hannan._sparse import Sparse

__all__ = ["Solution", "Work", "solve"]


@dataclass(slots=True)
class Work(_fields.Work):
    """What a solve did. Unlike seconds, these counts repeat from run to run."""


@dataclass(slots=True, eq=False)
class Solution(_fields.Solution, Plottable):
    """The true value lies in [lower, upper] whatever the status: the strategies guarantee it.

    `exact=True` adds `exact`, the same answer in Fractions. `max_entropy=True` adds `unique`,
    whether the game has no other equilibrium, and the shortfalls: what each action loses against
    the other player's strategy. `exact` and `unique` stay None if a limit was reached.
    `assumptions` says what a computed game's bounds take on trust. A warm start leaves a `basis`
    for the next; setting it to None frees that memory.
    """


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
    progress: Progress = None,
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
        progress: Called with (lower, upper, seconds) about 20 times a second; True prints a line.
    """
    options = (
        tol, method, minimize, time_limit, threads, progress,
        memory_limit, start, checkpoint, checkpoint_interval,
    )  # fmt: skip
    if exact or max_entropy:
        return _solve_further(payoffs, options, exact, max_entropy)
    solution = _core.solve_if_doubles(payoffs, options) if type(payoffs) is ndarray else None
    return solution or _solve_any(payoffs, options)


def _solve_any(payoffs: Any, options: Options) -> Solution:
    if isinstance(payoffs, OracleGame):
        solution, rows, columns = solve_by_oracles(payoffs, options)
        return _labelled(solution, Game(None, rows, columns))
    if computed := as_computed(payoffs):
        return computed.solve(options)
    game = as_game(payoffs, sparse=True)
    solver = _core.solve_sparse if isinstance(game.payoffs, Sparse) else _core.solve
    return _labelled(solver(game.payoffs, options), game)


def _solve_further(payoffs: Any, options: Options, exact: bool, max_entropy: bool) -> Solution:
    if exact and max_entropy:
        raise ValueError("choose exact or max_entropy: the greatest entropy may be irrational")
    if isinstance(payoffs, OracleGame) or as_computed(payoffs):
        raise TypeError("exact and max_entropy need a stored matrix, not a computed game")
    game = as_game(payoffs, exact=bool(exact))
    if max_entropy:
        return _labelled(_core.solve_max_entropy(game.payoffs, options), game)
    solution = _labelled(_core.solve_exact(game.payoffs, game.exact_entries, options), game)
    solution.exact = solution.exact and as_fractions(solution.exact)
    return solution


def _labelled(solution: Solution, game: Game) -> Solution:
    solution.row_labels, solution.column_labels = game.row_labels, game.column_labels
    if game.notes:
        solution.notes[:0] = game.notes
    return solution
