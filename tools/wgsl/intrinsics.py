"""The functions of src/kernel that become WGSL built-ins."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from . import memory, syntax
from .body import Body
from .errors import LoweringError
from .syntax import Node
from .types import F32, U32, Scalar
from .values import NOTHING, Memory, Operand, Place, Value, listed

Intrinsic = Callable[[Body, Sequence[Operand]], Value]

GROUP_THREADS = Value("group_threads", U32, fixed=True)
GROUP_THREAD = Value("group_thread", U32, fixed=True)

# workgroupUniformLoad waits before and after it reads. It orders workgroup memory, but not buffers.
GROUP_SUPPORT = """\
override group_threads: u32 = 256u;
var<private> group_thread: u32;
var<workgroup> group_first: u32;

fn group_barrier() {
    storageBarrier();
    workgroupBarrier();
}

fn group_uniform(value: u32) -> u32 {
    if group_thread == 0u {
        group_first = value;
    }
    storageBarrier();
    return workgroupUniformLoad(&group_first);
}"""


# Dispatches are one group high, which no shader compiler can know.
ROUNDING_SUPPORT = """\
var<private> hidden_zero: u32;

fn rounded(x: f32) -> f32 {
    return bitcast<f32>(bitcast<u32>(x) | hidden_zero);
}"""


def rounded(body: Body, value: Value) -> Value:
    """Keeps a float from being fused or reordered with the arithmetic that uses it."""
    body.shader.rounds = True
    return Value(f"rounded({value.text})", F32)


def _built_in(name: str, result: Scalar | None = None) -> Intrinsic:
    def lower(body: Body, operands: Sequence[Operand]) -> Value:
        values = [memory.load(body, operand) for operand in operands]
        if all(value.constant is not None for value in values):
            # As a constant expression it could overflow further on, or be a NaN: WGSL rejects both.
            values[0] = body.let(values[0])
        return Value(f"{name}({listed(values)})", result or values[0].type)

    return lower


def _square_root(body: Body, operands: Sequence[Operand]) -> Value:
    root = _built_in("sqrt")(body, operands)
    return rounded(body, root) if body.shader.strict else root


def _select(body: Body, operands: Sequence[Operand]) -> Value:
    return _built_in("select")(body, operands[::-1])


def _load(body: Body, operands: Sequence[Operand]) -> Value:
    return replace(memory.load(body, operands[0]), type=U32)


def _shared_word(operand: Operand) -> Place:
    if not isinstance(operand, Place) or not isinstance(operand.root, Memory):
        raise LoweringError("an atomic operation needs a word in a buffer or in `Shared`")
    operand.root.wants_atomic = operand.root.written = True
    return operand


def _store(body: Body, operands: Sequence[Operand]) -> Value:
    memory.store(body, _shared_word(operands[0]), memory.load(body, operands[1]))
    return NOTHING


def _modify(name: str, form: str = "{}(&{}, {})") -> Intrinsic:
    def lower(body: Body, operands: Sequence[Operand]) -> Value:
        word, value = _shared_word(operands[0]), memory.load(body, operands[1])
        body.has_effects = True
        return body.let(Value(form.format(name, memory.text_of(word), listed([value])), U32), "old")

    return lower


def _wait(body: Body) -> None:
    if not body.shader.is_group:
        raise LoweringError("only a kernel that takes a Group can wait for one")
    body.has_effects = True


def _barrier(body: Body, _: Sequence[Operand]) -> Value:
    _wait(body)
    body.emit("group_barrier();")
    return NOTHING


def _uniform(body: Body, operands: Sequence[Operand]) -> Value:
    _wait(body)
    return body.let(Value(f"group_uniform({memory.load(body, operands[0]).text})", U32), "first")


INTRINSICS: dict[str, Intrinsic] = {
    "bits_of": _built_in("bitcast<u32>", U32),
    "float_of": _built_in("bitcast<f32>", F32),
    "lowest_bit": _built_in("countTrailingZeros"),
    "rounded": lambda body, operands: rounded(body, memory.load(body, operands[0])),
    "sqrt": _square_root,
    "abs": _built_in("abs"),
    "min": _built_in("min"),
    "max": _built_in("max"),
    "select": _select,
    "settled": _load,
    "atomic_load": _load,
    "atomic_store": _store,
    "atomic_add": _modify("atomicAdd"),
    "atomic_or": _modify("atomicOr"),
    "atomic_and": _modify("atomicAnd"),
    "atomic_exchange": _modify("atomicExchange"),
    "atomic_min": _modify("atomicMin"),
    "atomic_max": _modify("atomicMax"),
    "atomic_claim": _modify("atomicCompareExchangeWeak", "{}(&{}, 0u, {}).old_value"),
    "group_load": _load,
    "group_store": _store,
    "group_add": _modify("atomicAdd"),
    "group_min": _modify("atomicMin"),
    "group_or": _modify("atomicOr"),
    "group_barrier": _barrier,
    "group_uniform": _uniform,
}

HOME = re.compile(r"(^|[/\\])kernel[/\\](base|scalar|atomic|group)\.hpp:")


def find(function: Node) -> Intrinsic | None:
    """Other headers' functions of the same names, such as `min` of vectors, are lowered as written."""
    intrinsic = INTRINSICS.get(function["name"])
    return intrinsic if intrinsic and HOME.search(syntax.location(function) or "") else None
