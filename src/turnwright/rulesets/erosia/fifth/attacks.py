"""Attacks."""

from turnwright.engine import Table
from turnwright.rulesets.erosia import features
from turnwright.rulesets.erosia.creature import Attack, Creature
from turnwright.rulesets.erosia.fifth import conditions, health, rolls
from turnwright.rulesets.erosia.state import Scene
from turnwright.rulesets.erosia.terms import Condition, Stat, When
from turnwright.rulesets.erosia.wording import Roll, Said


def attack_bonus(scene: Scene, who: Creature, weapon: Attack, target: Creature) -> int:
    return weapon.bonus + features.bonus(scene, who, Stat.ATTACK, target)


def armour(scene: Scene, target: Creature, who: Creature) -> int:
    return target.ac + features.bonus(scene, target, Stat.AC, who)


def attack(table: Table, scene: Scene, who: Creature, weapon: Attack, target: Creature) -> None:
    """E26, E28: meeting the Armor Class hits. A natural 1 misses, and a 20 hits and doubles the dice."""
    marked = conditions.use_up(table, who, Condition.DISADVANTAGE)
    hindered = marked or who.exhaustion >= 3 or conditions.is_shaken(who) or conditions.is_hampered(who)
    face = rolls.d20(table, who, Roll.ATTACK, conditions.is_exposed(target), hindered)
    throw, ac = rolls.Throw(face, attack_bonus(scene, who, weapon, target)), armour(scene, target, who)
    if face == 1 or (face < 20 and throw.total < ac):
        table.emit(
            Said.FUMBLED if face == 1 else Said.MISSED, who=who, target=target, weapon=weapon, throw=throw, ac=ac
        )
        return
    table.emit(Said.CRITICAL if face == 20 else Said.HIT, who=who, target=target, weapon=weapon, throw=throw, ac=ac)
    damage = weapon.damage.roll(table, who, Roll.DAMAGE, 2 if face == 20 else 1)
    health.hurt(table, scene, target, damage + features.bonus(scene, who, Stat.DAMAGE, target))
    features.trigger(table, scene, who, When.HIT, target)
    features.trigger(table, scene, target, When.STRUCK, who)
