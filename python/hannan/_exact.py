"""Fractions on their way to the library and back."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np

from hannan._arrays import Matrix, as_matrix, as_table, place

#: A game's doubles, and its entries as text where those are not the whole truth.
Entries = tuple[Matrix, list[str]]


@dataclass(slots=True)
class Exact:
    """The value and optimal strategies, proved in rational arithmetic."""

    value: Fraction
    row_strategy: list[Fraction]
    column_strategy: list[Fraction]


def exact_from_text(value: str, rows: list[str], columns: list[str]) -> Exact:
    return Exact(_fraction(value), [*map(_fraction, rows)], [*map(_fraction, columns)])


def exact_as_text(exact: Exact) -> tuple[str, list[str], list[str]]:
    rows, columns = exact.row_strategy, exact.column_strategy
    return _text(exact.value), [*map(_text, rows)], [*map(_text, columns)]


def as_entries(values: Any, name: str) -> Entries:
    """The doubles are only a shape if there is text."""
    if hasattr(values, "columns") and len(set(values.dtypes)) > 1:
        # One array type for a data frame would round its integers, or widen its float32s.
        columns = values.iloc if hasattr(values, "iloc") else values
        values = list(zip(*(columns[:, k].to_numpy() for k in range(values.shape[1])), strict=True))
    array = as_table(values, name, object if isinstance(values, list | tuple) else None)
    if array.dtype in (np.float32, np.float64, np.bool_) or (
        array.dtype.kind in "iu" and np.abs(array.astype(float)).max(initial=0) < 2**53
    ):
        return as_matrix(array, name), []
    texts: list[str] = []
    try:
        texts.extend(map(_text, array.flat))
    except TypeError as error:
        row, column = divmod(len(texts), array.shape[1])
        raise TypeError(f"{name} has {error} at {place(row + 1, column + 1)}") from None
    return np.zeros(array.shape), texts


# Both go through Decimal, since int and str refuse to convert more than 4,300 digits.
def _fraction(text: str) -> Fraction:
    numerator, _, denominator = text.partition("/")
    return Fraction(int(Decimal(numerator)), int(Decimal(denominator or 1)))


def _text(number: object) -> str:
    if isinstance(number, float | np.floating | Decimal | str):
        return str(number).strip()
    if isinstance(number, int | np.integer | np.bool_):
        return str(Decimal(int(number)))
    if isinstance(number, Rational):
        return f"{_text(int(number.numerator))}/{_text(int(number.denominator))}"
    raise TypeError(f"{number!r:.40}, which is not a real number,")
