"""Explicit vector code for numba: sixteen floats at a time, in LLVM's portable terms.

No processor's instructions are named; LLVM picks what the machine has. Arrays are flat and offsets are not
checked. A ``uint16`` array holds half-precision floats, which are converted as they are loaded and stored.
"""

import itertools
import operator
from collections.abc import Callable
from typing import Any, Protocol, Self, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.registry import cpu_target
from numba.core.types.containers import StarArgTuple
from numba.core.types.misc import unliteral
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from overfold.kernels.arrays import Floats, Integers

LANES = 16

_INT = ir.IntType(32)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_HALVES = ir.VectorType(ir.HalfType(), LANES)
_SHORTS, _INTS = ir.VectorType(ir.IntType(16), LANES), ir.VectorType(_INT, LANES)
_BIAS = 2.0**112  # Between the exponents of half and single precision.
_LARGEST_HALF = 65504.0

Function = TypeVar("Function", bound=Callable[..., Any])


class Vector(Protocol):
    """What kernels may do with a vector."""

    def __add__(self, other: Self) -> Self: ...
    def __sub__(self, other: Self) -> Self: ...
    def __mul__(self, other: Self) -> Self: ...
    def __truediv__(self, other: Self) -> Self: ...


class _VectorType(types.Type):
    pass


_VECTOR = _VectorType("Vector")
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _define_operator(plain: Any, in_place: Any, instruction: str) -> None:
    for function in (plain, in_place):
        cases = {"key": function, "cases": [_VECTOR(_VECTOR, _VECTOR)]}
        infer_global(function)(type(instruction, (ConcreteTemplate,), cases))
        lower_builtin(function, _VECTOR, _VECTOR)(
            lambda _, builder, __, values: getattr(builder, instruction)(*values, flags=["contract"])
        )


_define_operator(operator.add, operator.iadd, "fadd")
_define_operator(operator.sub, operator.isub, "fsub")
_define_operator(operator.mul, operator.imul, "fmul")
_define_operator(operator.truediv, operator.itruediv, "fdiv")


def _primitive(result: Any, emit: Callable[..., Any]) -> Callable[[Function], Function]:
    """Make the decorated signature a kernel primitive that ``emit(builder, *arguments)`` writes.

    ``emit`` gets an array as a pointer to its data, an integer as 64 bits and a float as 32.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def plain(kind: Any, value: Any) -> Any:
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Integer | types.Float):
                return context.cast(
                    builder, value, kind, types.intp if kind in types.integer_domain else types.float32
                )
            return value

        (kinds,), (packed,) = signature.args, values
        emitted = emit(builder, *map(plain, kinds, cgutils.unpack_tuple(builder, packed)))
        return context.get_dummy_value() if result is types.none else emitted

    def decorate(signature: Function) -> Function:
        def resolve(_: Any, *kinds: Any) -> Any:
            return result(StarArgTuple.from_types([unliteral(kind) for kind in kinds])), generate

        resolve.__name__ = signature.__name__
        return cast("Function", intrinsic(resolve))

    return decorate


def _address(builder: Any, data: Any, offset: Any) -> Any:
    kind = _FLOATS if data.type.pointee == ir.FloatType() else _HALVES
    return builder.bitcast(builder.gep(data, [offset]), kind.as_pointer())


def _converts_halves() -> bool:
    """On an x86 processor without F16C, LLVM would call a library that is not there."""
    triple, _, features = cpu_target.target_context.codegen().magic_tuple()
    return not triple.startswith("x86") or "+f16c" in features


def _each(kind: Any, value: float) -> Any:
    return ir.Constant(kind, [value] * LANES)


def _widen(builder: Any, halves: Any) -> Any:
    if _converts_halves():
        return builder.fpext(halves, _FLOATS)
    bits = builder.shl(builder.sext(builder.bitcast(halves, _SHORTS), _INTS), _each(_INTS, 13))
    return builder.fmul(
        builder.bitcast(builder.and_(bits, _each(_INTS, ~0x70000000)), _FLOATS), _each(_FLOATS, _BIAS)
    )


def _narrow(builder: Any, floats: Any) -> Any:
    if _converts_halves():
        return builder.fptrunc(floats, _HALVES)
    bits = builder.bitcast(builder.fmul(floats, _each(_FLOATS, 1 / _BIAS)), _INTS)
    sign = builder.and_(builder.lshr(bits, _each(_INTS, 16)), _each(_INTS, 0x8000))
    rounded = builder.lshr(builder.add(bits, _each(_INTS, 0x1000)), _each(_INTS, 13))
    return builder.bitcast(builder.trunc(builder.or_(sign, rounded), _SHORTS), _HALVES)


def _load(builder: Any, data: Any, offset: Any) -> Any:
    value = builder.load(_address(builder, data, offset), align=2)
    return value if value.type == _FLOATS else _widen(builder, value)


def _store(builder: Any, data: Any, offset: Any, value: Any) -> None:
    address = _address(builder, data, offset)
    if address.type.pointee == _HALVES:
        highest, lowest = (_each(_FLOATS, limit) for limit in (_LARGEST_HALF, -_LARGEST_HALF))
        value = _larger(builder, _where_above(builder, value, highest, highest, value), lowest)
        value = _narrow(builder, value)
    builder.store(value, address, align=2)


def _shuffle(builder: Any, first: Any, second: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INT, len(lanes)), lanes))


def _splat(builder: Any, value: Any) -> Any:
    vector = builder.insert_element(ir.Constant(_FLOATS, ir.Undefined), value, _INT(0))
    return _shuffle(builder, vector, vector, [0] * LANES)


def _where_above(builder: Any, value: Any, limit: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", value, limit), then, otherwise)


def _larger(builder: Any, first: Any, second: Any) -> Any:
    return _where_above(builder, first, second, first, second)


def _prefetch(builder: Any, data: Any, offset: Any) -> None:
    address = builder.bitcast(builder.gep(data, [offset]), cgutils.voidptr_t)
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT, _INT, _INT])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [address, _INT(0), _INT(2), _INT(1)])


def _transpose(builder: Any, source: Callable[[int], Any], target: Callable[[int], Any]) -> None:
    """In blocks of eight by four, which fit the registers of any machine.

    Loads put the groups of four floats in place, so that shuffles stay within a group, where they are cheap.
    """
    four, sources = ir.VectorType(ir.FloatType(), 4), [source(lane) for lane in range(LANES)]

    def at(start: Any, offset: int, kind: Any) -> Any:
        return builder.bitcast(builder.gep(start, [_INT(offset)]), kind.as_pointer())

    for half, first in itertools.product(range(0, LANES, 8), range(0, LANES, 4)):
        parts = [builder.load(at(start, first, four), align=4) for start in sources[half : half + 8]]
        rows = [_shuffle(builder, parts[row], parts[row + 4], list(range(8))) for row in range(4)]
        for step, low in ((1, [0, 8, 1, 9, 4, 12, 5, 13]), (2, [0, 1, 8, 9, 4, 5, 12, 13])):
            high = [lane + 2 for lane in low]
            rows = [
                _shuffle(builder, rows[row & ~step], rows[row | step], high if row & step else low)
                for row in range(4)
            ]
        for lane, column in zip((0, 2, 1, 3), rows, strict=True):
            builder.store(column, at(target(first + lane), half, column.type), align=4)


def _listed(builder: Any, base: Any, table: Any, first: Any) -> Callable[[int], Any]:
    """``base[table[first + lane]]``."""
    start = builder.gep(table, [first])
    return lambda lane: builder.gep(
        base, [builder.zext(builder.load(builder.gep(start, [_INT(lane)])), first.type)]
    )


def _in_turn(builder: Any, base: Any) -> Callable[[int], Any]:
    return lambda lane: builder.gep(base, [_INT(lane * LANES)])


def _rows_to_columns(builder: Any, data: Any, base: Any, rows: Any, first: Any, out: Any, start: Any) -> None:
    data, out = builder.gep(data, [base]), builder.gep(out, [start])
    _transpose(builder, _listed(builder, data, rows, first), _in_turn(builder, out))


def _columns_to_rows(
    builder: Any, data: Any, base: Any, hands: Any, first: Any, out: Any, start: Any, rows: Any, row: Any
) -> None:
    data, out = builder.gep(data, [base]), builder.gep(out, [start])
    _transpose(builder, _listed(builder, data, hands, first), _listed(builder, out, rows, row))


def _tile_to_rows(builder: Any, data: Any, base: Any, out: Any, start: Any, rows: Any, row: Any) -> None:
    data, out = builder.gep(data, [base]), builder.gep(out, [start])
    _transpose(builder, _in_turn(builder, data), _listed(builder, out, rows, row))


@_primitive(_VECTOR, _load)
def load(array: Floats, offset: int) -> Vector:
    raise NotImplementedError


@_primitive(types.none, _store)
def store(array: Floats, offset: int, value: Vector) -> None:
    raise NotImplementedError


@_primitive(_VECTOR, _splat)
def splat(value: float) -> Vector:
    """The same value in every lane."""
    raise NotImplementedError


@_primitive(_VECTOR, _larger)
def larger(first: Vector, second: Vector) -> Vector:
    raise NotImplementedError


@_primitive(_VECTOR, _where_above)
def where_above(value: Vector, limit: Vector, then: Vector, otherwise: Vector) -> Vector:
    raise NotImplementedError


@_primitive(types.none, _prefetch)
def prefetch(array: Floats, offset: int) -> None:
    """Start fetching from memory. An offset past the end does no harm."""
    raise NotImplementedError


@_primitive(types.none, _rows_to_columns)
def rows_to_columns(array: Floats, base: int, rows: Integers, first: int, out: Floats, start: int) -> None:
    """Transpose the vectors at ``base + rows[first + lane]`` into consecutive vectors from ``out[start]``."""
    raise NotImplementedError


@_primitive(types.none, _columns_to_rows)
def columns_to_rows(
    array: Floats, base: int, hands: Integers, first: int, out: Floats, start: int, rows: Integers, row: int
) -> None:
    """Transpose the vectors at ``base + hands[first + lane]`` into ``out[start + rows[row + lane]]``."""
    raise NotImplementedError


@_primitive(types.none, _tile_to_rows)
def tile_to_rows(array: Floats, base: int, out: Floats, start: int, rows: Integers, row: int) -> None:
    """Transpose the consecutive vectors from ``array[base]`` into ``out[start + rows[row + lane]]``."""
    raise NotImplementedError


def aligned_zeros(size: int, dtype: Any = np.float32) -> Floats:
    """An array whose vectors do not straddle cache lines."""
    raw = np.zeros(size + 2 * LANES, dtype)
    skip = -raw.ctypes.data % 64 // raw.itemsize
    return raw[skip : skip + size]
