"""Bit counting and raw memory, which Numba lacks. Nothing here checks a bound."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

IntArray: TypeAlias = NDArray[np.int64]
FloatArray: TypeAlias = NDArray[np.float32]
# Pointers, which index like lists.
Ints: TypeAlias = list[int]
Floats: TypeAlias = list[float]

ROOM = 80  # items in a scratch list, which must hold a whole state

if TYPE_CHECKING:

    def count(mask: int) -> int: ...
    def lowest(mask: int) -> int: ...
    def highest(mask: int) -> int: ...
    def scramble(key: int) -> int: ...
    def ints() -> Ints: ...
    def floats() -> Floats: ...
    def doubles() -> Floats: ...
    def pointer(array: NDArray[Any], row: int) -> list[Any]: ...

else:

    @intrinsic
    def count(_, mask):
        """How many bits are set."""
        return types.int64(types.int64), lambda _, code, __, args: code.ctpop(args[0])

    @intrinsic
    def lowest(_, mask):
        """The number of the lowest set bit."""

        def emit(_, code, __, args):
            return code.cttz(args[0], cgutils.false_bit)

        return types.int64(types.int64), emit

    @intrinsic
    def highest(_, mask):
        """The number of the highest set bit."""

        def emit(_, code, __, args):
            return code.sub(args[0].type(63), code.ctlz(args[0], cgutils.false_bit))

        return types.int64(types.int64), emit

    @intrinsic
    def scramble(_, key):
        """62 random-looking bits that depend on `key` alone. The products are meant to wrap."""

        def emit(_, code, __, args):
            [bits] = args
            for odd in (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x27BB2EE687B0B0FD):
                bits = code.mul(code.xor(bits, code.lshr(bits, bits.type(31))), bits.type(odd))
            return code.lshr(bits, bits.type(2))

        return types.int64(types.int64), emit

    def _scratch(item):
        def emit(context, code, *_):
            return cgutils.alloca_once(code, context.get_data_type(item), size=ROOM)

        return types.CPointer(item)(), emit

    @intrinsic
    def ints(_):
        """A list on the stack, gone when the function returns."""
        return _scratch(types.int64)

    @intrinsic
    def floats(_):
        return _scratch(types.float32)

    @intrinsic
    def doubles(_):
        return _scratch(types.float64)

    @intrinsic
    def pointer(_, array, row):
        """The start of one row of a contiguous array."""
        if array.layout != "C":
            return None

        def emit(context, code, _, args):
            found = context.make_array(array)(context, code, args[0])
            step = code.mul(code.extract_value(found.strides, 0), args[1])
            return cgutils.pointer_add(code, found.data, step)

        return types.CPointer(array.dtype)(array, types.int64), emit
