"""Random numbers as functions of a key, so that two playouts can share their luck."""

from __future__ import annotations

from rules_engine.ai.kernel.jit import inner
from rules_engine.ai.kernel.machine import scramble


@inner
def below(key: int, limit: int) -> int:
    return (scramble(key) >> 30) * limit >> 32


@inner
def uniform(key: int) -> float:
    return scramble(key) * 2.0**-62
