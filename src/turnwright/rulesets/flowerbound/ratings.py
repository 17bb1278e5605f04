"""Offering the words of long commands.

A word is legal only if some command completes it, and appeals to a bot as much as its best completion. One number, a
rating, says both: from NEVER up it is an appeal, and below that it stands for a Bar. A word's rating is then the
greatest among its completions.
"""

from turnwright.engine import NEVER, Table
from turnwright.rulesets.flowerbound.state import Organ, Partner
from turnwright.rulesets.flowerbound.wording import BAR_REASONS, BAR_RULES, Bar


def barred(bar: Bar) -> int:
    return NEVER - bar


def is_legal(rating: int) -> bool:
    return rating >= NEVER


def present(table: Table, option: int, rating: int, word: str = "", note: str = "", **facts: object) -> None:
    """Offer an option, or say which rule is in its way."""
    if is_legal(rating):
        table.offer(option, rating, word, note, **facts)
    elif rating > barred(Bar.ABSENT):
        table.bar(option, BAR_RULES[NEVER - rating], BAR_REASONS[NEVER - rating], word)


def present_organ(table: Table, who: Partner, organ: Organ, rating: int) -> None:
    """As ORGAN in a command: by its name, or as WHO.TOY if it is another's."""
    present(table, organ.number, rating, organ.name if organ.owner == who.index else organ.path, organ=organ)
