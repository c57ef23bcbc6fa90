"""Arithmetic on scalars.

Constants are folded here because WGSL rejects a constant expression that overflows, where C++ wraps.
"""

import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .errors import LoweringError, outside_subset
from .types import BOOL, F32, U32, Scalar, Type, name_of
from .values import Value, constant

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne,
}  # fmt: skip
ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "&": operator.and_, "|": operator.or_,
    "^": operator.xor, "<<": operator.lshift, ">>": operator.rshift,
}  # fmt: skip


def scalar(type_: Type) -> Scalar:
    if not isinstance(type_, Scalar):
        raise outside_subset(f"arithmetic on '{name_of(type_)}'")
    return type_


def convert(value: Value, to: Type) -> Value:
    target = scalar(to)
    if value.constant is not None:
        return constant(value.constant, target)
    if scalar(value.type).wgsl == target.wgsl:
        return replace(value, type=target)
    return Value(f"{target.wgsl}({value.text})", target)


def unary(symbol: str, value: Value) -> Value:
    type_ = scalar(value.type)
    if symbol == "+":
        return value
    if value.constant is not None:
        number = value.constant
        return constant(-number if symbol == "-" else ~int(number) if symbol == "~" else not number, type_)
    if symbol == "-" and type_.wgsl == "u32":
        return Value(f"0u - {value.operand}", type_, compound=True)
    return Value(f"{symbol}{value.operand}", type_, compound=True)


def binary(symbol: str, left: Value, right: Value) -> Value:
    if symbol not in (*COMPARISONS, *ARITHMETIC, "/", "%"):
        raise outside_subset(f"the operator {symbol}")
    type_ = BOOL if symbol in COMPARISONS else scalar(left.type)
    if symbol in ("<<", ">>"):
        right = convert(right, U32)
        if right.constant is not None and right.constant >= 32:
            raise LoweringError("this shifts by 32 bits or more")
    if symbol in ("/", "%") and right.constant == 0:
        raise LoweringError("this divides by zero")
    if left.constant is not None and right.constant is not None:
        return constant(fold(symbol, left.constant, right.constant, type_), type_)
    return Value(f"{left.operand} {symbol} {right.operand}", type_, compound=True)


def fold(symbol: str, a: int | float, b: int | float, type_: Scalar) -> int | float:
    if symbol == "/" and type_ == F32:
        return a / b
    if symbol in ("/", "%"):
        quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
        return quotient if symbol == "/" else a - quotient * b
    result: int | float = (COMPARISONS | ARITHMETIC)[symbol](a, b)
    return result
