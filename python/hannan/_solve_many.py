"""Solving a stack of games at once."""

from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from hannan import _core, _fields
from hannan._arrays import as_matrix, as_numbers
from hannan._options import Progress

__all__ = ["Solutions", "solve_many"]


@dataclass(slots=True, eq=False)
class Solutions(_fields.Solutions):
    """The fields of Solution, with an entry for each game, or for the strategies a row."""


def solve_many(
    stack: Any,
    tol: float | None = None,
    *,
    minimize: bool = False,
    time_limit: float | None = None,
    threads: int = 0,
    progress: Progress = None,
) -> Solutions:
    """Solve each game of a (games, rows, columns) array, in parallel. The options are `solve`'s.

    The time limit is for them all: games not begun by then get their safest pure strategies.
    Progress is (games done, games, seconds).
    """
    if isinstance(stack, list | tuple) and any(hasattr(game, "columns") for game in stack):
        # The games have nothing to do with each other, so each keeps its own order.
        stack = [as_matrix(game, f"game {k} of stack")[0] for k, game in enumerate(stack, 1)]
    array, _ = as_numbers(stack, "stack")
    if array.ndim != 3:
        raise ValueError(f"stack must have 3 dimensions (games, rows, columns), not {array.ndim}")
    count, rows, columns = array.shape
    games, _ = as_matrix(np.asarray(array, order="C").reshape(count * rows, columns), "stack")
    options = tol, "auto", minimize, time_limit, threads, progress, None, None, None, 0.0
    return cast(Solutions, _core.solve_many(games, count, rows, options))
