"""The two ways in which kernel functions are compiled."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

# The kernel never allocates, and counting references would cost more than the game itself.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_FINGERPRINT = hashlib.sha256(_SOURCES).hexdigest()[:12]
_njit: Any = numba.njit


def inner(function: F) -> F:
    """For calls from compiled code only."""
    return cast(F, _njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def entry(function: F) -> F:
    """For calls from Python. The machine code is kept on disk."""
    # Numba notices a change to the function's own file, but not to the files that it calls.
    function.__qualname__ += f"_{_FINGERPRINT}"
    compiled = _njit(**_OPTIONS)(function)
    # Numba tries the package's folder, then the user's cache. With neither, compile each time.
    with suppress(RuntimeError):
        compiled.enable_caching()
    return cast(F, compiled)
