"""Explicit vector code for numba: sixteen floats at a time, in LLVM's portable terms.

No processor's instructions are named; LLVM picks what the machine has. Arrays are flat and offsets are not
checked. A ``uint16`` array holds half-precision floats, which are converted as they are loaded and stored.
"""

import itertools
import operator
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, Protocol, Self, TypeVar, cast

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

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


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


def _primitive(emit: Callable[Concatenate[Any, Arguments], Result]) -> Callable[Arguments, Result]:
    """Turn a function that writes LLVM code into one that kernels call, without its first argument, the builder.

    Its annotations are what a kernel sees. It gets an array as a pointer, an integer as 64 bits and a float as 32.
    """
    result = types.none if emit.__annotations__["return"] is None else _VECTOR

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def plain(kind: Any, value: Any) -> Any:
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Integer | types.Float):
                wanted = types.intp if kind in types.integer_domain else types.float32
                return context.cast(builder, value, kind, wanted)
            return value

        (kinds,), (packed,) = signature.args, values
        emitted = cast("Any", emit)(builder, *map(plain, kinds, cgutils.unpack_tuple(builder, packed)))
        return context.get_dummy_value() if result is types.none else emitted

    def resolve(_: Any, *kinds: Any) -> Any:
        return result(StarArgTuple.from_types([unliteral(kind) for kind in kinds])), generate

    resolve.__name__ = emit.__name__
    return cast("Callable[Arguments, Result]", intrinsic(resolve))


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
    floats = builder.bitcast(builder.and_(bits, _each(_INTS, ~0x70000000)), _FLOATS)
    return builder.fmul(floats, _each(_FLOATS, _BIAS))


def _narrow(builder: Any, floats: Any) -> Any:
    if _converts_halves():
        return builder.fptrunc(floats, _HALVES)
    bits = builder.bitcast(builder.fmul(floats, _each(_FLOATS, 1 / _BIAS)), _INTS)
    sign = builder.and_(builder.lshr(bits, _each(_INTS, 16)), _each(_INTS, 0x8000))
    rounded = builder.lshr(builder.add(bits, _each(_INTS, 0x1000)), _each(_INTS, 13))
    return builder.bitcast(builder.trunc(builder.or_(sign, rounded), _SHORTS), _HALVES)


def _shuffle(builder: Any, first: Any, second: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INT, len(lanes)), lanes))


def _select(builder: Any, value: Any, limit: Any, then: Any, otherwise: Any) -> Vector:
    return cast("Vector", builder.select(builder.fcmp_ordered(">", value, limit), then, otherwise))


def _transpose(builder: Any, source: Callable[[int], Any], target: Callable[[int], Any]) -> None:
    """Transpose the sixteen vectors at ``source(lane)`` into ``target(lane)``, in blocks that fit any registers.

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


def _listed(builder: Any, array: Any, base: Any, offsets: Any, first: Any) -> Callable[[int], Any]:
    """The address of ``array[base + offsets[first + lane]]``, by lane."""
    array, offsets = builder.gep(array, [base]), builder.gep(offsets, [first])
    return lambda lane: builder.gep(
        array, [builder.zext(builder.load(builder.gep(offsets, [_INT(lane)])), first.type)]
    )


def _in_turn(builder: Any, array: Any, base: Any) -> Callable[[int], Any]:
    """The address of ``array[base + lane * LANES]``, by lane."""
    array = builder.gep(array, [base])
    return lambda lane: builder.gep(array, [_INT(lane * LANES)])


@_primitive
def load(builder: Any, array: Floats, offset: int) -> Vector:
    """The sixteen floats from ``array[offset]`` on."""
    value = builder.load(_address(builder, array, offset), align=2)
    return cast("Vector", value if value.type == _FLOATS else _widen(builder, value))


@_primitive
def store(builder: Any, array: Floats, offset: int, value: Vector) -> None:
    """Write sixteen floats from ``array[offset]`` on. In half precision, they are clipped to what it can hold."""
    address = _address(builder, array, offset)
    if address.type.pointee == _HALVES:
        highest, lowest = (_each(_FLOATS, limit) for limit in (_LARGEST_HALF, -_LARGEST_HALF))
        value = _select(builder, value, highest, highest, value)
        value = _narrow(builder, _select(builder, value, lowest, value, lowest))
    builder.store(value, address, align=2)


@_primitive
def splat(builder: Any, value: float) -> Vector:
    """The same value in every lane."""
    vector = builder.insert_element(ir.Constant(_FLOATS, ir.Undefined), value, _INT(0))
    return cast("Vector", _shuffle(builder, vector, vector, [0] * LANES))


@_primitive
def larger(builder: Any, first: Vector, second: Vector) -> Vector:
    """In each lane, the larger of the two."""
    return _select(builder, first, second, first, second)


@_primitive
def where_above(builder: Any, value: Vector, limit: Vector, then: Vector, otherwise: Vector) -> Vector:
    """In each lane, ``then if value > limit else otherwise``."""
    return _select(builder, value, limit, then, otherwise)


@_primitive
def prefetch(builder: Any, array: Floats, offset: int) -> None:
    """Start fetching from memory. An offset past the end does no harm."""
    address = builder.bitcast(builder.gep(array, [offset]), cgutils.voidptr_t)
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT, _INT, _INT])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [address, _INT(0), _INT(2), _INT(1)])


@_primitive
def rows_to_columns(
    builder: Any, array: Floats, base: int, rows: Integers, first: int, out: Floats, start: int
) -> None:
    """Transpose the vectors at ``array[base + rows[first + lane]]`` into consecutive vectors from ``out[start]``."""
    _transpose(builder, _listed(builder, array, base, rows, first), _in_turn(builder, out, start))


@_primitive
def columns_to_rows(
    builder: Any, array: Floats, base: int, hands: Integers, first: int, out: Floats, rows: Integers, row: int
) -> None:
    """Transpose the vectors at ``array[base + hands[first + lane]]`` into ``out[first + rows[row + lane]]``."""
    _transpose(builder, _listed(builder, array, base, hands, first), _listed(builder, out, first, rows, row))


@_primitive
def tile_to_rows(
    builder: Any, array: Floats, base: int, out: Floats, start: int, rows: Integers, row: int
) -> None:
    """Transpose the consecutive vectors from ``array[base]`` into ``out[start + rows[row + lane]]``."""
    _transpose(builder, _in_turn(builder, array, base), _listed(builder, out, start, rows, row))


def aligned_zeros(size: int, dtype: Any = np.float32) -> Floats:
    """An array whose vectors do not straddle cache lines."""
    raw = np.zeros(size + 2 * LANES, dtype)
    skip = -raw.ctypes.data % 64 // raw.itemsize
    return raw[skip : skip + size]
