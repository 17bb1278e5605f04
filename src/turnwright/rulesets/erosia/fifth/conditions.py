"""Conditions: what they do, and when they end."""

from turnwright.engine import Table
from turnwright.rulesets.erosia.creature import CONDITIONS, Creature, Tie
from turnwright.rulesets.erosia.terms import Condition
from turnwright.rulesets.erosia.wording import Said


def is_shaken(who: Creature) -> bool:
    """E28: disadvantage on attacks and checks."""
    return who.has(Condition.POISONED) or who.has(Condition.FRIGHTENED)


def is_hampered(who: Creature) -> bool:
    """E28: disadvantage on its attacks."""
    return who.has(Condition.BLINDED) or who.has(Condition.PRONE) or who.has(Condition.RESTRAINED)


def is_exposed(who: Creature) -> bool:
    """E28: advantage on attacks against it."""
    return is_hampered(who) or who.has(Condition.STUNNED)


def is_incapacitated(who: Creature) -> bool:
    """E28: no action, reaction or concentration."""
    return who.has(Condition.INCAPACITATED) or who.has(Condition.STUNNED)


def can_react(who: Creature) -> bool:
    """E6, E10, E28: one reaction between the starts of its turns."""
    return who.reaction and not is_incapacitated(who) and not who.has(Condition.NO_REACTIONS)


def is_charmed_by(who: Creature, other: Creature) -> bool:
    """E28."""
    return who.has(Condition.CHARMED) and any(
        tie.charmer == other.index and tie.conditions >> Condition.CHARMED & 1 for tie in who.ties
    )


def inflict(table: Table, who: Creature, condition: Condition, tie: Tie, source: int) -> None:
    """E28, E29: a condition takes hold of someone who is present."""
    if condition and who.present:
        who.take(condition, tie, source)
        if condition >= Condition.DISADVANTAGE:
            table.emit(Said.MARKED, who=who, social=condition == Condition.SOCIAL_ADVANTAGE)
        else:
            table.emit(Said.AFFLICTED, who=who, condition=condition, held=tie.held)
        check_concentration(table, who)


def slow(table: Table, who: Creature, feet: int, tie: Tie) -> None:
    """E6: a new `slowed` replaces the old."""
    who.lose(Condition.SLOWED)
    who.slowed_by = feet
    who.take(Condition.SLOWED, tie, who.index)
    table.emit(Said.SLOWED, who=who, held=tie.held)


def check_concentration(table: Table, who: Creature) -> None:
    """E27, E28: the unconscious and the incapacitated cannot concentrate."""
    if who.concentrating and (not who.hp or is_incapacitated(who)):
        who.concentrating = False
        table.emit(Said.UNFOCUSED, who=who)


def use_up(table: Table, who: Creature, condition: Condition) -> bool:
    """Whether the creature had the condition, which it now has not."""
    if not who.has(condition):
        return False
    who.lose(condition)
    event = Said.USED_UP if condition >= Condition.DISADVANTAGE else Said.RECOVERED
    table.emit(event, who=who, condition=condition)
    return True


def start_turn(who: Creature) -> None:
    """E28: what the creature has by now ends with this turn."""
    if who.afflicted:
        for tie in who.ties:
            tie.expiring, tie.fresh = tie.expiring | tie.fresh, 0


def end_turn(table: Table, who: Creature) -> None:
    """E28: conditions run out."""
    if who.afflicted:
        for tie in who.ties:
            tie.expiring = 0
        review(table, who)


def review(table: Table, who: Creature) -> None:
    """End each condition that nothing keeps up any longer."""
    before = who.afflicted
    who.gather_conditions()
    if before != who.afflicted:
        for condition in CONDITIONS:
            if before >> condition & 1 and not who.has(condition):
                table.emit(Said.RECOVERED, who=who, condition=condition)
