"""Checking results from their evidence."""

from dataclasses import dataclass
from typing import Any

from hannan import _core, _fields
from hannan._approach import ApproachResult, as_problem
from hannan._arrays import require_order
from hannan._computed import OracleGame, as_computed
from hannan._exact import as_fraction_texts
from hannan._game import as_game
from hannan._solve import Solution
from hannan._sparse import Sparse

__all__ = ["Verification", "verify"]


@dataclass(slots=True)
class Verification(_fields.Verification):
    """`lower` and `upper` are what the evidence does prove; `problems` lists false claims."""

    def __bool__(self) -> bool:
        return self.valid


def verify(payoffs: Any, result: Solution | ApproachResult, target: Any = None) -> Verification:
    """Recompute a result's bounds from its evidence, without searching, and check its claims.

    `payoffs` and `target` are what `solve` or `approach` was given. An exact result is checked
    in rational arithmetic.
    """
    if isinstance(result, ApproachResult):
        return _core.verify_decision(as_problem(payoffs, target)[0], result)
    if isinstance(payoffs, OracleGame):
        raise TypeError("check an oracle game's bounds by asking its oracles about the strategies")
    if computed := as_computed(payoffs):
        return computed.verify(result)
    exact = as_fraction_texts(result.exact) if result.exact else None
    game = as_game(payoffs, exact=exact is not None, sparse=True)
    if type(game.row_labels) is not range or type(game.column_labels) is not range:
        require_order(result.row_labels, game.row_labels, "result")
        require_order(result.column_labels, game.column_labels, "result")
    if isinstance(game.payoffs, Sparse):
        return _core.verify_sparse(game.payoffs, result)
    return _core.verify(game.payoffs, game.exact_entries, result, exact)
