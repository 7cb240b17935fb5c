"""Users' numbers as arrays that the library can read in place."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float32 | np.float64]

_READ_IN_PLACE = (np.dtype(np.float64), np.dtype(np.float32))


def as_matrix(values: Any, name: str) -> Matrix:
    """Copies only what is not already a contiguous float32 or float64 array."""
    array: Matrix = as_table(values, name)
    if array.dtype not in _READ_IN_PLACE:
        array = _as_doubles(array, name)
    flags = array.flags
    return array if flags.forc and flags.aligned else array.copy(order="K")


def as_table(values: Any, name: str, dtype: type | None = None) -> NDArray[Any]:
    array = values if type(values) is np.ndarray else _as_array(values, name, dtype)
    if array.ndim != 2:
        raise ValueError(f"{name} must have 2 dimensions, not {array.ndim}")
    return array


def _as_array(values: Any, name: str, dtype: type | None) -> NDArray[Any]:
    if hasattr(values, "toarray"):  # scipy.sparse
        values = values.toarray()
    if np.ma.is_masked(values):
        row, *rest = np.argwhere(values.mask)[0] + 1
        raise ValueError(f"{name} is masked at {place(row, *rest)}")
    if isinstance(values, list | tuple):
        lengths = [len(row) if hasattr(row, "__len__") else 1 for row in values]
        for row, length in enumerate(lengths, 1):
            if length != lengths[0]:
                raise ValueError(
                    f"row {row} of {name} has length {length}, but row 1 has {lengths[0]}"
                )
    return np.asarray(values, dtype)


def _as_doubles(array: NDArray[Any], name: str) -> Matrix:
    if array.dtype.kind in "biuf":
        return array.astype(np.float64)
    if array.dtype.kind != "O":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    try:
        return array.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        for (row, column), entry in np.ndenumerate(array):
            try:
                float(entry)
            except (TypeError, ValueError, OverflowError):
                where = place(row + 1, column + 1)
                raise TypeError(f"{name} has {entry!r:.40} at {where}, not a float") from None
        raise


def place(*indices: int) -> str:
    named = (f"{axis} {index}" for axis, index in zip(("row", "column"), indices, strict=False))
    return ", ".join(named) + " (counting from 1)"
