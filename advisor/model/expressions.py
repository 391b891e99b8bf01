"""The arithmetic and comparisons of rules. Only what is listed here can run."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from advisor.model.goal import Goal
from advisor.model.units import Unit, Value, read_as, read_quantity, same_kind

Scalar = bool | int | float | str
Lookup = Callable[[str], Value | None]
UnitOf = Callable[[str], Unit | None]  # raises Mistake for a name that does not exist

_LONGEST = 400  # characters
_QUANTITY = re.compile(r"(?<![\w.'\"])\d+(?:\.\d+)?(?:%|[a-zA-Z]+(?:/s)?)")
_SYMBOLS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
}
COMPARISONS: dict[str, Callable[..., bool]] = {
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt},
    **{">=": operator.ge, "==": operator.eq, "!=": operator.ne},
}
_ARITHMETIC: dict[str, Callable[..., float]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv},
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "clamp": lambda value, low, high: min(max(value, low), high),
    "floor": lambda value: math.floor(value + 1e-9),
    "ceil": lambda value: math.ceil(value - 1e-9),
    "round_up": lambda value, step: math.ceil(value / step - 1e-9) * step,
    "power_of_two_above": lambda value: 2 ** math.ceil(math.log2(value)),
    "power_of_two_below": lambda value: 2 ** math.floor(math.log2(value)),
}
FUNCTIONS = (*(name for name in _ARITHMETIC if name.isidentifier()), "first_known")
_ARGUMENTS = {
    "clamp": 3,
    "round_up": 2,
    "floor": 1,
    "ceil": 1,
    "power_of_two_above": 1,
    "power_of_two_below": 1,
}
# The powers of bytes and of seconds.
_DIMENSIONS = {Unit.SIZE: (1, 0), Unit.DURATION: (0, 1), Unit.RATE: (1, -1)}


class Spec(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a YAML file."""


class Param(Spec):
    default: Scalar
    why: str
    goals: "dict[Goal, Param]" = {}  # other defaults, each with its reason
    formerly: str | None = None  # a name under which stored configurations set it


class Mistake(Exception):
    """Something wrong in a rule or configuration file; the caller knows where."""


class Expression(NamedTuple):
    """A constant (`value`), a fact, parameter or `let` (`name`), or an `operation` on `operands`."""

    unit: Unit | None  # None for a plain ratio, which may be a share or a number
    value: Value | None = None
    name: str | None = None
    operation: str | None = None
    operands: tuple["Expression", ...] = ()

    def names(self) -> Iterator[str]:
        if self.name:
            yield self.name
        for operand in self.operands:
            yield from operand.names()

    def in_effect(self, lookup: Lookup) -> "Expression":
        """Of a `first_known`, the measurement that gives its value or, if none is known, the first."""
        if self.operation != "first_known":
            return self
        measured = (each for each in self.operands if any("." in name for name in each.names()))
        known = (each for each in measured if each.evaluate(lookup) is not None)
        return next(known, self.operands[0]).in_effect(lookup)

    def evaluate(self, lookup: Lookup) -> Value | None:
        """None if an input is unknown, or the arithmetic has no answer."""
        if not self.operation:
            return lookup(self.name) if self.name else self.value
        values = [operand.evaluate(lookup) for operand in self.operands]
        if self.operation == "first_known":
            return next((value for value in values if value is not None), None)
        try:
            result = math.nan if None in values else float(_ARITHMETIC[self.operation](*values))
        except (ArithmeticError, ValueError, TypeError):
            return None
        return result if math.isfinite(result) else None


class Condition(NamedTuple):
    source: str
    left: Expression
    operator: str
    right: Expression

    def names(self) -> Iterator[str]:
        yield from self.left.names()
        yield from self.right.names()

    def holds(self, lookup: Lookup) -> bool | None:
        left, right = self.left.evaluate(lookup), self.right.evaluate(lookup)
        return None if left is None or right is None else COMPARISONS[self.operator](left, right)


Clause = tuple[Condition, ...]  # of which any must hold
Pattern = Iterable[Clause]  # of which all must hold


def pattern_holds(pattern: Pattern, lookup: Lookup) -> bool | None:
    return all_of(any_of(condition.holds(lookup) for condition in clause) for clause in pattern)


def any_of(answers: Iterable[bool | None]) -> bool | None:
    """Unknown unless one holds or all fail."""
    result: bool | None = False
    for answer in answers:
        if answer:
            return True
        result = None if answer is None else result
    return result


def all_of(answers: Iterable[bool | None]) -> bool | None:
    """Unknown unless one fails or all hold."""
    result: bool | None = True
    for answer in answers:
        if answer is None:
            result = None
        elif not answer:
            return False
    return result


def read_value(written: Scalar, unit: Unit | None = None, *, is_brief: bool = False) -> tuple[Value, Unit]:
    """A parameter or an example's fact, which must be of `unit` if one is given."""
    if unit is Unit.TEXT:
        return str(written), unit
    if isinstance(written, bool) != (unit is Unit.BOOLEAN) and unit:
        raise Mistake(f"{written!r} is not a {unit}")
    if isinstance(written, bool):
        return written, Unit.BOOLEAN
    if unit and written != 0:
        return read_as(str(written), unit, is_brief=is_brief), unit
    value, own = read_quantity(str(written))
    return value, unit or own


def read_expression(source: str, unit_of: UnitOf) -> Expression:
    return _expression(_tree(source), unit_of)


def read_condition(source: str, unit_of: UnitOf) -> Condition:
    """A comparison, a boolean fact, or `not` and a boolean fact."""
    tree = _tree(source)
    if isinstance(tree, ast.Compare) and len(tree.ops) == 1 and type(tree.ops[0]) in _SYMBOLS:
        left, right = _expression(tree.left, unit_of), _expression(tree.comparators[0], unit_of)
        symbol = _SYMBOLS[type(tree.ops[0])]
        if _common_unit([left, right]) in (Unit.TEXT, Unit.BOOLEAN) and symbol not in ("==", "!="):
            raise Mistake(f"only == and != compare text or yes-and-no facts: {source}")
        return Condition(source, left, symbol, right)
    is_negated = isinstance(tree, ast.UnaryOp) and isinstance(tree.op, ast.Not)
    subject = _expression(tree.operand if is_negated and isinstance(tree, ast.UnaryOp) else tree, unit_of)
    if subject.unit is not Unit.BOOLEAN:
        raise Mistake(f"this is not a condition: {source}")
    return Condition(source, subject, "==", Expression(Unit.BOOLEAN, not is_negated))


@lru_cache(4096)
def _tree(source: str) -> ast.expr:
    if len(source) > _LONGEST:
        raise Mistake(f"an expression may have {_LONGEST} characters")
    try:
        # A quantity becomes a bytes literal, which nothing else in a rule can be.
        return ast.parse(_QUANTITY.sub(r'b"\g<0>"', source.strip()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Mistake(f"cannot read the expression: {source}") from None


def _expression(node: ast.expr, unit_of: UnitOf) -> Expression:
    match node:
        case ast.Constant(value=bytes() as quantity):
            try:
                value, unit = read_quantity(quantity.decode("latin-1"))
            except ValueError as error:
                raise Mistake(str(error)) from None
            return Expression(unit, value)
        case ast.Constant(value=str() as word):
            return Expression(Unit.TEXT, word)
        case ast.Constant(value=bool() as truth):
            return Expression(Unit.BOOLEAN, truth)
        case ast.Constant(value=int() | float() as number) if abs(number) < 1e30:
            return Expression(Unit.NUMBER, float(number))
        case ast.Name(id="true" | "false" as word):
            return Expression(Unit.BOOLEAN, word == "true")
        case ast.Name(id=name):
            return Expression(unit_of(name), name=name)
        case ast.Attribute(value=ast.Name(id=group), attr=member):
            return Expression(unit_of(f"{group}.{member}"), name=f"{group}.{member}")
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _SYMBOLS:
            return _operation(_SYMBOLS[type(op)], [_expression(left, unit_of), _expression(right, unit_of)])
        case ast.Call(func=ast.Name(id=name), args=[_, *_] as arguments, keywords=[]):
            if name not in FUNCTIONS:
                raise Mistake(f"there is no function {name}; there are {', '.join(FUNCTIONS)}")
            if len(arguments) != _ARGUMENTS.get(name, len(arguments)):
                raise Mistake(f"{name} takes {_ARGUMENTS[name]} argument(s)")
            return _operation(name, [_expression(argument, unit_of) for argument in arguments])
    raise Mistake("an expression holds only facts, parameters, quantities, + - * / and the listed functions")


def _operation(name: str, operands: list[Expression]) -> Expression:
    if name != "first_known" and any(operand.unit in (Unit.TEXT, Unit.BOOLEAN) for operand in operands):
        raise Mistake(f"{name} needs numbers")
    unit = _product_unit(name, *operands) if name in "*/" else _common_unit(operands)
    return Expression(unit, operation=name, operands=tuple(operands))


def _product_unit(symbol: str, left: Expression, right: Expression) -> Unit | None:
    sign = 1 if symbol == "*" else -1
    first, second = (_DIMENSIONS.get(side.unit or Unit.NUMBER, (0, 0)) for side in (left, right))
    powers = (first[0] + sign * second[0], first[1] + sign * second[1])
    unit = next((unit for unit, own in _DIMENSIONS.items() if own == powers), None)
    if unit is None and powers != (0, 0):
        raise Mistake(f"a {left.unit} {symbol} a {right.unit} has no unit; divide first")
    return unit


def _common_unit(operands: list[Expression]) -> Unit | None:
    """Zero fits any unit of a number."""
    units = [operand.unit for operand in operands if not (operand.unit is Unit.NUMBER and operand.value == 0)]
    stated = [unit for unit in units if unit]
    is_dimensionless = not stated or stated[0] in (Unit.SHARE, Unit.COUNT, Unit.NUMBER)
    has_stray_zero = len(units) < len(operands) and any(unit in (Unit.TEXT, Unit.BOOLEAN) for unit in stated)
    if (
        any(not same_kind(stated[0], unit) for unit in stated)
        or (None in units and not is_dimensionless)
        or has_stray_zero
    ):
        mixed = " and ".join(dict.fromkeys(f"a {operand.unit or 'ratio'}" for operand in operands))
        raise Mistake(f"the units do not match: {mixed}")
    return stated[0] if stated else None
