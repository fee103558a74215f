"""Explicit vector code for numba: sixteen floats at a time, in LLVM's portable terms.

No processor's instructions are named; LLVM picks what the machine has. Arrays are flat and offsets are not
checked. A ``uint16`` array holds half-precision floats, which are converted as they are loaded and stored.
"""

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
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INT, LANES), lanes))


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


def _transposed(builder: Any, rows: list[Any]) -> list[Any]:
    """Interleave single lanes and then pairs within groups of four, then whole groups: cheap on any machine."""
    for step, mix in ((1, (0, 16, 1, 17)), (2, (0, 1, 16, 17))):
        low = [group + lane for group in range(0, LANES, 4) for lane in mix]
        high = [lane + 2 for lane in low]
        rows = [
            _shuffle(builder, rows[at & ~step], rows[at | step], high if at & step else low)
            for at in range(LANES)
        ]
    rows = [rows[at & ~3 | (0, 2, 1, 3)[at & 3]] for at in range(LANES)]
    for step in (4, 8):
        low = [lane + LANES - step if lane & step else lane for lane in range(LANES)]
        high = [lane + step for lane in low]
        rows = [
            _shuffle(builder, rows[at & ~step], rows[at | step], high if at & step else low)
            for at in range(LANES)
        ]
    return rows


def _offsets(builder: Any, base: Any, table: Any, first: Any, scale: int) -> list[Any]:
    """``base + scale * table[first + lane]`` for each lane."""
    wide = first.type
    items = (builder.load(builder.gep(table, [builder.add(first, wide(lane))])) for lane in range(LANES))
    return [builder.add(base, builder.mul(builder.zext(item, wide), wide(scale))) for item in items]


def _read_tile(builder: Any, data: Any, base: Any, table: Any, first: Any, scale: int) -> list[Any]:
    return _transposed(
        builder, [_load(builder, data, at) for at in _offsets(builder, base, table, first, scale)]
    )


def _rows_to_columns(builder: Any, data: Any, base: Any, rows: Any, first: Any, out: Any, start: Any) -> None:
    for lane, column in enumerate(_read_tile(builder, data, base, rows, first, 1)):
        _store(builder, out, builder.add(start, start.type(lane * LANES)), column)


def _columns_to_rows(
    builder: Any, data: Any, base: Any, hands: Any, first: Any, out: Any, start: Any, rows: Any, row: Any
) -> None:
    tile = _read_tile(builder, data, base, hands, first, LANES)
    for at, vector in zip(_offsets(builder, start, rows, row, 1), tile, strict=True):
        _store(builder, out, at, vector)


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
    """Transpose vectors number ``hands[first + lane]`` after ``base`` into ``out[start + rows[row + lane]]``."""
    raise NotImplementedError


def aligned_zeros(size: int, dtype: Any = np.float32) -> Floats:
    """An array whose vectors do not straddle cache lines."""
    raw = np.zeros(size + 2 * LANES, dtype)
    skip = -raw.ctypes.data % 64 // raw.itemsize
    return raw[skip : skip + size]
