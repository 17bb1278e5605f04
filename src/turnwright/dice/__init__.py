"""Dice notation, rolling and exact odds. This package imports nothing else of Turnwright."""

import random

from turnwright.dice.notation import Sum, parse, parse_sum
from turnwright.dice.rolling import Roll, Source, source_of
from turnwright.dice.tree import DiceError

__all__ = ["DiceError", "Roll", "Source", "Sum", "parse", "parse_sum", "roll", "source_of"]

_SHARED = source_of(random._inst)


def roll(expression: str, source: Source = _SHARED) -> Roll:
    """Roll an expression."""
    return Roll(expression, source)
