"""A vector of `WIDTH` floats that lives in SIMD registers.

Sums run in a fixed order, so every processor gets the same answer.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

from rules_engine.ai.kernel.machine import FloatArray, Floats

WIDTH = 64


def aligned(table: NDArray[Any]) -> FloatArray:
    """A copy whose rows start on cache lines, so that no load straddles two."""
    spare = np.empty(table.size + 16, np.float32)
    start = -spare.ctypes.data % 64 // 4
    copy = spare[start : start + table.size].reshape(table.shape)
    copy[:] = table
    return copy


if TYPE_CHECKING:

    class Vector: ...

    def load(table: Floats, row: int) -> Vector: ...
    def accumulate(table: Floats, row: int, vector: Vector) -> None: ...
    def add(a: Vector, b: Vector) -> Vector: ...
    def scale(a: Vector, by: float) -> Vector: ...
    def where_positive(test: Vector, a: Vector) -> Vector: ...
    def dot(a: Vector, b: Vector) -> float: ...

else:
    _REGISTERS = ir.VectorType(ir.FloatType(), WIDTH)

    class Vector(types.Type):
        pass

    @register_model(Vector)
    class _Model(models.PrimitiveModel):
        def __init__(self, manager, numba_type):
            super().__init__(manager, numba_type, _REGISTERS)

    _VECTOR = Vector("SevensVector")

    def _address(code, table, row):
        return code.bitcast(
            code.gep(table, [code.mul(row, row.type(WIDTH))]), _REGISTERS.as_pointer()
        )

    def _pick(code, vector, places):
        mask = ir.Constant(ir.VectorType(ir.IntType(32), len(places)), list(places))
        return code.shuffle_vector(vector, vector, mask)

    @intrinsic
    def load(_, table, row):
        def emit(_, code, __, args):
            return code.load(_address(code, *args), align=4)

        return _VECTOR(table, types.int64), emit

    @intrinsic
    def accumulate(_, table, row, vector):
        """Add `vector` to a row of `table`."""

        def emit(context, code, _, args):
            address = _address(code, *args[:2])
            code.store(code.fadd(code.load(address, align=4), args[2]), address, align=4)
            return context.get_dummy_value()

        return types.none(table, types.int64, _VECTOR), emit

    @intrinsic
    def add(_, a, b):
        return _VECTOR(_VECTOR, _VECTOR), lambda _, code, __, args: code.fadd(*args)

    @intrinsic
    def scale(_, a, by):
        def emit(_, code, __, args):
            first = code.insert_element(_REGISTERS(None), args[1], ir.IntType(32)(0))
            return code.fmul(args[0], _pick(code, first, [0] * WIDTH))

        return _VECTOR(_VECTOR, types.float32), emit

    @intrinsic
    def where_positive(_, test, a):
        """`a` where `test` is above zero, and zero elsewhere."""

        def emit(_, code, __, args):
            zero = _REGISTERS(None)
            return code.select(code.fcmp_ordered(">", args[0], zero), args[1], zero)

        return _VECTOR(_VECTOR, _VECTOR), emit

    @intrinsic
    def dot(_, a, b):
        def emit(_, code, __, args):
            terms, half = code.fmul(*args), WIDTH // 2
            while half:
                low, high = range(half), range(half, 2 * half)
                terms, half = (
                    code.fadd(_pick(code, terms, low), _pick(code, terms, high)),
                    half // 2,
                )
            return code.extract_element(terms, ir.IntType(32)(0))

        return types.float32(_VECTOR, _VECTOR), emit
