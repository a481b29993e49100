"""Compiling as the kernel does, with the plain functions of this folder made callable too."""

from __future__ import annotations

import hashlib
from pathlib import Path
from typing import Any

from numba import extending

from rules_engine.ai.kernel import jit, machine
from rules_engine.ai.kernel.jit import F, inner
from rules_engine.ai.stuck import masks, policy

__all__ = ["entry", "inner"]

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_FINGERPRINT = hashlib.sha256(_SOURCES).hexdigest()[:12]
_numba: Any = extending

_numba.overload(masks.count)(lambda mask: lambda mask: machine.count(mask))
_numba.overload(masks.highest)(lambda mask: lambda mask: machine.highest(mask))
for _plain in (
    masks.pips,
    masks.open_spots,
    masks.ends,
    masks.either_side,
    masks.killed_by,
    policy.score,
):
    _numba.register_jitable(forceinline=True, _nrt=False)(_plain)


def entry(function: F) -> F:
    """The kernel's fingerprint covers only its own folder."""
    function.__qualname__ += f"_{_FINGERPRINT}"
    return jit.entry(function)
