"""Options, as the library takes them."""

from collections.abc import Callable
from os import PathLike
from typing import Any, TypeAlias

Path: TypeAlias = str | PathLike[str]
Progress: TypeAlias = Callable[[float, float, float], object] | bool | None
#: time_limit and progress.
Limits: TypeAlias = tuple[float | None, Progress]

#: tol, method, minimize, time_limit, threads, progress, memory_limit, start, checkpoint and its
#: interval. A plain tuple, since a small game takes less time than making anything else.
Options: TypeAlias = tuple[
    float | None,
    str,
    bool,
    float | None,
    int,
    Progress,
    float | None,
    Any,
    Path | None,
    float,
]
