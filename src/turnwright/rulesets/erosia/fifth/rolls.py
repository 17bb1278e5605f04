"""The d20: checks, saves and initiative."""

from typing import NamedTuple

from turnwright.engine import Table
from turnwright.rulesets.erosia import features
from turnwright.rulesets.erosia.creature import Creature
from turnwright.rulesets.erosia.fifth import conditions
from turnwright.rulesets.erosia.state import Scene
from turnwright.rulesets.erosia.terms import Ability, Condition, Life, Stat
from turnwright.rulesets.erosia.wording import Roll, Said


class Throw(NamedTuple):
    face: int
    bonus: int

    @property
    def total(self) -> int:
        return self.face + self.bonus

    @property
    def signed(self) -> str:
        return f"{'-' if self.bonus < 0 else '+'} {abs(self.bonus)}"


def d20(table: Table, who: Creature, purpose: Roll, advantage: bool, disadvantage: bool) -> int:
    """E26: the better of two dice with advantage, and the worse with disadvantage. Any of each cancel."""
    first = table.roll(who, 20, purpose)
    if advantage == disadvantage:
        if advantage:
            table.emit(Said.CANCELLED, who=who)
        return first
    second = table.roll(who, 20, purpose)
    kept = max(first, second) if advantage else min(first, second)
    table.emit(Said.KEPT, who=who, advantage=advantage, kept=kept)
    return kept


def check(
    table: Table, scene: Scene, who: Creature, ability: int, purpose: Roll, advantage: bool, disadvantage: bool
) -> Throw:
    """E26, E28: a check adds only the modifier. Exhaustion 1, poison and fright hinder it."""
    marked = conditions.use_up(table, who, Condition.DISADVANTAGE)
    hindered = disadvantage or marked or who.exhaustion >= 1 or conditions.is_shaken(who)
    bonus = who.modifier(ability) + features.bonus(scene, who, Stat.CHECK, who)
    return Throw(d20(table, who, purpose, advantage, hindered), bonus)


def save_bonus(scene: Scene, who: Creature, ability: int) -> int:
    """E11, E26: proficiency counts only in the saves that have it."""
    proficiency = who.proficiency if who.saves >> ability & 1 else 0
    return who.modifier(ability) + proficiency + features.bonus(scene, who, Stat.SAVE, who)


def save(table: Table, who: Creature, bonus: int, purpose: Roll, advantage: bool, disadvantage: bool) -> Throw:
    """E26: Exhaustion 3 hinders a save, and a natural 1 or 20 is nothing special."""
    return Throw(d20(table, who, purpose, advantage, disadvantage or who.exhaustion >= 3), bonus)


def roll_initiative(table: Table, scene: Scene) -> None:
    """E26: a Dexterity check, highest first. Ties keep the listed order, and whoever does not roll goes last."""
    for who in scene.characters:
        if has_turns(who):
            throw = check(table, scene, who, Ability.DEX, Roll.INITIATIVE, False, False)
            who.initiative = throw.total
            table.emit(Said.INITIATIVE, who=who, throw=throw)
        place = who.index
        while place and has_turns(who) and _outpaces(who, scene.characters[scene.order[place - 1]]):
            scene.order[place] = scene.order[place - 1]
            place -= 1
        scene.order[place] = who.index


def _outpaces(who: Creature, other: Creature) -> bool:
    return who.initiative > other.initiative or not has_turns(other)


def has_turns(who: Creature) -> bool:
    """E27, E29: the unconscious still have turns to start, until they are stable."""
    return who.life <= Life.UNCONSCIOUS and not who.away
