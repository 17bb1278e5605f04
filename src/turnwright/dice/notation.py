"""Reads dice notation into a tree, by recursive descent."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, NoReturn

from turnwright.dice.tree import (
    CLAMPS,
    EXPLOSIONS,
    FUNCTIONS,
    KEEPS,
    MAX_LENGTH,
    MAX_NESTING,
    MAX_NUMBER,
    Chain,
    Dice,
    DiceError,
    Expression,
    Marked,
    Modifier,
    Node,
    Number,
    Operation,
    faces_of,
)

# Only forms that mean the same. Full Unicode normalisation would turn 2d6² into 2d62.
_PLAIN: dict[int, str] = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | {
    ord(sign): plain
    for signs, plain in {
        "−–—‐‑": "-",
        "×": "*",
        "÷": "/",
        "≥≧": ">=",
        "≤≦": "<=",
        "≠": "!=",
        "\t\n\r\xa0　": " ",
    }.items()
    for sign in signs
}
_MODIFIER = r"kh|kl|k|dh|dl|!!|!|xo|x|e|ro|rr|r|mi|ma|cs"
_ALIASES = {"k": "kh", "x": "!", "e": "!"}
_ARITY = {"abs": (1, 1), "toward0": (2, 2)}
_FUNCTION = f"({'|'.join(FUNCTIONS)})(?= *\\()"
_FLAGS = re.IGNORECASE | re.ASCII
_PATTERNS: dict[str, re.Pattern[str]] = {}  # each compiled at its first use, so that a single roll starts at once


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise DiceError(f"An expression of {len(text):,} characters is past the limit of {MAX_LENGTH:,}.")
    return _Reader(text.translate(_PLAIN).strip()).expression()


class Sum(NamedTuple):
    """Plain dice and a constant. A negative count is taken away."""

    dice: tuple[tuple[int, int], ...]
    constant: int


def parse_sum(text: str) -> Sum:
    """Read what a sheet may hold: `NdS` and whole numbers, added or taken away."""
    dice, constant = [], 0
    expression = parse(text)
    parts = [(1, expression.root)]
    while parts:
        match parts.pop():
            case sign, Number(value):
                constant += sign * value
            case sign, Dice(Number(count), Number(sides), ()):
                dice.append((sign * count, sides))
            case sign, Marked(inner):
                parts.append((sign, inner))
            case sign, Operation("negate", (inner,)):
                parts.append((-sign, inner))
            case sign, Chain(first, rest) if rest[0][0] in "+-":
                parts += [(sign if mark == "+" else -sign, part) for mark, part in reversed(rest)] + [(sign, first)]
            case _:
                raise DiceError(f"A sheet takes only sums of plain dice and numbers, such as 2d6+3, not {expression}.")
    return Sum(tuple(dice), constant)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at, self.end = 0, len(text)
        self.depth = 0

    def fail(self, cause: str, at: int | None = None) -> NoReturn:
        shown = "".join(letter if letter.isprintable() else "?" for letter in self.text)
        raise DiceError(f"{cause}\n  {shown}\n  {' ' * (self.at if at is None else at)}^")

    def take(self, pattern: str, spaced: bool = False) -> str:
        if self.at == self.end:
            return ""
        compiled = _PATTERNS.get(pattern) or _PATTERNS.setdefault(pattern, re.compile(f" *({pattern})", _FLAGS))
        found = compiled.match(self.text, self.at)
        if not found or not (spaced or found.start(1) == self.at):
            return ""
        self.at = found.end()
        return found[1]

    def skip_spaces(self) -> bool:
        start = self.at
        while self.text.startswith(" ", self.at):
            self.at += 1
        return self.at > start

    def expression(self) -> Expression:
        for at, letter in enumerate("" if self.text.isprintable() else self.text):
            if not letter.isprintable() and letter != "\u200d":
                self.fail("An expression cannot hold a control character.", at)
        root = self.comparison()
        gap = self.skip_spaces()
        rest = self.text[self.at :]
        if not rest or rest.startswith("#"):
            return Expression(root, rest[1:].strip())
        if not (gap and (rest[0].isalpha() or rest[0] in "\"'" or not rest[0].isascii())):
            self.fail(f"Cannot read {rest[0]!r} here. Join parts with an operator, or start a comment with #.")
        if re.match(rf"(d([0-9]+|[%f]| +[0-9]+)|({_MODIFIER})( *[<>=]*[0-9]+)?)+(?![a-z])", rest, _FLAGS) and re.match(
            rf"(d[%f]?|{_MODIFIER})([^a-z]|$)", rest, _FLAGS
        ):
            self.fail("This looks like part of the formula. Remove the space, or start a comment with #.")
        if re.search(r"[+*]\s*d?[0-9]|\s-\s*d?[0-9]", rest, _FLAGS):
            self.fail("This text hides more arithmetic. Put a label in [brackets], or start a comment with #.")
        return Expression(root, rest)

    def chain(self, signs: str, part: Callable[[], Node]) -> Node:
        first, rest = part(), []
        while sign := self.take(signs, spaced=True):
            rest.append((sign, part()))
        return Chain(first, tuple(rest)) if rest else first

    def comparison(self) -> Node:
        left = self.sum()
        relation = self.take(r">=|<=|!=|==?|>|<", spaced=True)
        return Chain(left, ((relation.replace("==", "="), self.sum()),)) if relation else left

    def sum(self) -> Node:
        return self.chain(r"[-+]", lambda: self.chain(r"[*/]", self.signed))

    def signed(self) -> Node:
        signs = self.take(r"[-+][-+ ]*", spaced=True)
        node = self.term()
        if label := self.take(r"\[[^][]*\]", spaced=True):
            node = Marked(node, "", label)
        return Operation("negate", (node,)) if signs.count("-") % 2 else node

    def term(self) -> Node:
        self.skip_spaces()
        start = self.at
        if name := self.take(_FUNCTION).lower():
            operands = self.bracketed()
            least, most = _ARITY.get(name, (2, MAX_LENGTH))
            if not least <= len(operands) <= most:
                wanted = f"{least} or more values" if most > least else "1 value" if least == 1 else f"{least} values"
                self.fail(f"{name} takes {wanted}, not {len(operands)}.", start)
            return Operation(name, operands)
        count = self.quantity()
        if not self.take("d"):
            return count or self.fail("Expected a number or dice, such as 2d6.")
        sides = None if self.take("f") else Number(100) if self.take("%") else self.quantity() or self.no_sides(start)
        dice = Dice(count or Number(1), sides, self.modifiers())
        if isinstance(dice.number, Number) and (sides is None or isinstance(sides, Number)):
            try:
                faces_of(dice.number.value, sides and sides.value, dice.modifiers)
            except DiceError as error:
                self.fail(str(error), start)
        return dice

    def no_sides(self, start: int) -> NoReturn:
        if self.at == start + 1 and self.text[self.at : self.at + 1].isalpha():
            self.fail("Expected a number or dice, such as 2d6.", start)
        self.fail("Expected the number of sides, % or F.")

    def quantity(self) -> Node | None:
        start = self.at
        if self.text.startswith("(", start):
            inner, *extra = self.bracketed()
            return self.fail("A comma belongs inside a function.", start) if extra else Marked(inner, "(", ")")
        value = self.number()
        return None if value is None else Number(value)

    def number(self, signed: bool = False) -> int | None:
        start, digits = self.at, self.take("-?[0-9]+" if signed else "[0-9]+")
        if not digits:
            return None
        if abs(value := int(digits)) > MAX_NUMBER:
            self.fail(f"This number is past the limit of {MAX_NUMBER:,}.", start)
        if self.text.startswith(".", self.at) and self.take(r"\.(?=[0-9])"):
            self.fail("Numbers are whole. Multiply and divide instead, as in *3/2.", start)
        return value

    def bracketed(self) -> tuple[Node, ...]:
        self.take(r"\(", spaced=True)
        self.depth += 1
        if self.depth > MAX_NESTING:
            self.fail(f"Brackets are nested past the limit of {MAX_NESTING}.")
        parts = [self.comparison()]
        while self.take(",", spaced=True):
            parts.append(self.comparison())
        if not self.take(r"\)", spaced=True):
            self.fail("Expected a closing bracket.")
        self.depth -= 1
        return tuple(parts)

    def modifiers(self) -> tuple[Modifier, ...]:
        found: list[Modifier] = []
        while True:
            start = self.at
            if number := self.take("d[0-9]+")[1:]:
                self.fail(f"Write dl{number} to drop the lowest, or dh{number} for the highest.", start)
            written = self.take(_MODIFIER).lower()
            if not written:
                return tuple(found)
            if found and found[-1].kind == "cs":
                self.fail("Counting successes must come last.", start)
            found.append(self.modifier(written, start))

    def modifier(self, written: str, start: int) -> Modifier:
        kind = _ALIASES.get(written, written)
        if kind in KEEPS:
            number = self.number()
            return Modifier(kind, 1 if number is None else number)
        relation = "" if kind in CLAMPS else self.take(r">=|<=|[<>=]")
        optional = kind in EXPLOSIONS and not relation
        number = self.number(signed=not optional)
        if kind == "r":
            tail = f"{relation}{1 if number is None else number}"
            self.fail(
                f"Tools disagree on r. Write ro{tail} to reroll once, or rr{tail} until it stops matching.", start
            )
        if number is None:
            return Modifier(kind) if optional else self.fail(f"Expected a number after {written}{relation}.")
        return Modifier(kind, number, "" if kind in CLAMPS else relation or "=")
