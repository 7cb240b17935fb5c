"""Solving zero-sum games."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from hannan import _core
from hannan._arrays import Vector
from hannan._exact import Exact, exact_from_text
from hannan._game import as_game
from hannan._results import Plottable


@dataclass(slots=True, eq=False)
class Solution(Plottable):
    """The true value lies in [lower, upper] whatever the status: the strategies guarantee it.

    `exact=True` adds `exact`, the same answer in Fractions. `max_entropy=True` adds `unique`,
    whether the game has no other equilibrium, and the shortfalls: what each action loses against
    the other player's strategy. `exact` and `unique` stay None if a limit was reached.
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
    row_labels: Sequence[Hashable] = field(repr=False)
    column_labels: Sequence[Hashable] = field(repr=False)
    notes: Sequence[str] = field(repr=False)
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
    time_limit: float | None = None,
    threads: int = 0,
    progress: Callable[[float, float, float], object] | None = None,
) -> Solution:
    """Find a zero-sum game's value and both optimal strategies, with bounds that prove them.

    Args:
        payoffs: The row player's gains: an array, nested lists, a DataFrame, a Game or a path.
        tol: The gap to reach, as a fraction of the payoff range; 1e-9, or 1e-3 for a rule.
        method: "auto" is the fast solver; any of `learner_rules` plays that against itself.
        minimize: Read the entries as the row player's losses.
        exact: Prove the answer in rational arithmetic. Entries may then also be Fractions, Decimals
            or text such as "2/3", and a float is its shortest decimal: 0.1 is 1/10.
        max_entropy: Of all the optimal strategies, return those of greatest entropy.
        time_limit: Seconds after which the best certified answer so far comes back.
        threads: 0 takes every core.
        progress: Called with (lower, upper, seconds) about 20 times a second.
    """
    if exact and max_entropy:
        raise ValueError("choose exact or max_entropy: the greatest entropy may be irrational")
    game = as_game(payoffs, exact=bool(exact))
    options = tol, method, bool(minimize), time_limit, threads, progress
    names = game.row_labels, game.column_labels, game.notes
    if exact:
        fields, texts = _core.solve_exact(game.payoffs, game.exact_entries, *options)
        return Solution(*fields, *names, exact_from_text(*texts) if texts else None)
    if max_entropy:
        fields, unique, rows, columns = _core.solve_max_entropy(game.payoffs, *options)
        return Solution(*fields, *names, None, unique, rows, columns)
    return Solution(*_core.solve(game.payoffs, *options), *names)
