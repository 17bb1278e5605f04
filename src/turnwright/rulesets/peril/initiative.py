"""Who goes when."""

from turnwright.engine import MAX_NUMBER, Table
from turnwright.rulesets.peril import rolls
from turnwright.rulesets.peril.state import Battle, Fighter, Stat
from turnwright.rulesets.peril.wording import Roll, Said


def roll_initiative(table: Table, battle: Battle) -> None:
    """P6: d10 + the first digit of Reflex, highest first. Those who are out of the battle go last, as listed."""
    for who in battle.characters:
        who.initiative = MAX_NUMBER + who.index
        if who.standing:
            face, digit = table.roll(who, 10, Roll.INITIATIVE), rolls.first_digit(battle, who, Stat.REFLEX)
            who.initiative = -(face + digit)
            table.emit(Said.INITIATIVE, who=who, face=face, digit=digit, total=face + digit)
    arrange(table, battle, 0, len(battle.order))


def arrange(table: Table, battle: Battle, start: int, stop: int) -> None:
    """P6: sort these places, then settle each tie among them, the earliest first."""
    sort(battle, start, stop)
    while start < stop:
        end = start + 1
        while end < stop and placed(battle, end).initiative == placed(battle, start).initiative:
            end += 1
        if end > start + 1:
            break_tie(table, battle, start, end)
        start = end


def break_tie(table: Table, battle: Battle, start: int, stop: int) -> None:
    """P6: those tied roll a d100, lowest first, and any still tied roll again."""
    for place in range(start, stop):
        who = placed(battle, place)
        who.initiative = table.roll(who, 100, Roll.TIE)
    arrange(table, battle, start, stop)
    for place in range(start, stop):
        table.emit(Said.TIE_BROKEN, who=placed(battle, place), place=place + 1)


def sort(battle: Battle, start: int, stop: int) -> None:
    """An insertion sort, which leaves those tied as listed."""
    for first in range(start + 1, stop):
        who, place = placed(battle, first), first
        while place > start and placed(battle, place - 1).initiative > who.initiative:
            battle.order[place] = battle.order[place - 1]
            place -= 1
        battle.order[place] = who.index


def placed(battle: Battle, place: int) -> Fighter:
    return battle.characters[battle.order[place]]
