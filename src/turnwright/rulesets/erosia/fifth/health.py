"""Hit points, concentration, Exhaustion and death."""

from turnwright.engine import Table
from turnwright.rulesets.erosia import presence, track
from turnwright.rulesets.erosia.creature import FATAL_EXHAUSTION, Creature
from turnwright.rulesets.erosia.fifth import conditions, rolls
from turnwright.rulesets.erosia.state import Scene
from turnwright.rulesets.erosia.terms import Ability, Life
from turnwright.rulesets.erosia.wording import Roll, Said

LEAST_CONCENTRATION_DC = DEATH_DC = 10


def hurt(table: Table, scene: Scene, who: Creature, damage: int) -> None:
    """E26, E27: temporary hit points go first. What is left over past 0 may kill."""
    if damage <= 0:
        table.emit(Said.UNHURT, who=who)
        return
    was, absorbed = who.hp, min(who.temp_hp, damage)
    left_over = damage - absorbed - was
    who.temp_hp -= absorbed
    who.hp = max(-left_over, 0)
    table.emit(Said.HURT, who=who, damage=damage, was=was, absorbed=absorbed)
    if left_over >= who.hp_limit:
        die(table, scene, who, Said.SLAIN)
    elif not who.hp:
        drop(table, scene, who)
    elif who.concentrating:
        concentrate(table, scene, who, damage)


def concentrate(table: Table, scene: Scene, who: Creature, damage: int) -> None:
    """E26: after damage, a Constitution save at DC 10 or half the damage."""
    dc, bonus = max(LEAST_CONCENTRATION_DC, damage // 2), rolls.save_bonus(scene, who, Ability.CON)
    throw = rolls.save(table, who, bonus, Roll.CONCENTRATION, False, track.distract(table, scene, who))
    who.concentrating = throw.total >= dc
    table.emit(Said.CONCENTRATED, who=who, throw=throw, dc=dc, kept=who.concentrating)


def heal(table: Table, who: Creature, healing: int) -> None:
    """E26: never past the maximum."""
    was = who.hp
    who.hp = min(was + max(healing, 0), who.hp_limit)
    table.emit(Said.HEALED, who=who, was=was, healing=max(healing, 0))


def shield(table: Table, who: Creature, points: int) -> None:
    """E26: temporary hit points do not add up. The higher stays."""
    was = who.temp_hp
    who.temp_hp = max(was, points)
    table.emit(Said.SHIELDED, who=who, was=was, points=max(points, 0))


def exhaust(table: Table, scene: Scene, who: Creature, levels: int) -> None:
    """E26: Exhaustion runs from 0 to 6."""
    who.exhaustion = min(max(who.exhaustion + levels, 0), FATAL_EXHAUSTION)
    table.emit(Said.EXHAUSTED, who=who)
    reconcile(table, scene, who)


def reconcile(table: Table, scene: Scene, who: Creature) -> None:
    """E26, E27: make a creature's state follow from its hit points and its Exhaustion."""
    who.hp = 0 if who.exhaustion >= FATAL_EXHAUSTION else min(who.hp, who.hp_limit)
    if who.hp and who.life != Life.CONSCIOUS:
        wake(table, who)
    elif who.exhaustion >= FATAL_EXHAUSTION and who.life != Life.DEAD:
        die(table, scene, who, Said.WORN_OUT)
    elif not who.hp and (who.life == Life.CONSCIOUS or (who.npc and who.life != Life.DEAD)):
        drop(table, scene, who)
    conditions.check_concentration(table, who)


def drop(table: Table, scene: Scene, who: Creature) -> None:
    """E27: at 0 hit points a player's character is unconscious, and an npc is dead."""
    if who.npc:
        die(table, scene, who, Said.FELLED)
        return
    who.life = Life.UNCONSCIOUS
    table.emit(Said.DROPPED, who=who)
    conditions.check_concentration(table, who)
    presence.depart(table, scene, who)


def die(table: Table, scene: Scene, who: Creature, cause: Said) -> None:
    """E27."""
    who.life, who.hp, who.concentrating = Life.DEAD, 0, False
    table.emit(cause, who=who)
    presence.depart(table, scene, who)


def wake(table: Table, who: Creature) -> None:
    """E27: with hit points again, the count of death saves is forgotten."""
    who.life, who.death_successes, who.death_failures = Life.CONSCIOUS, 0, 0
    table.emit(Said.WOKE, who=who)


def death_save(table: Table, scene: Scene, who: Creature) -> None:
    """E27: three successes make it stable and three failures kill. A 1 is two failures, and a 20 is 1 hit point."""
    face = rolls.save(table, who, 0, Roll.DEATH, False, False).face
    if face == 20:
        who.hp = 1
        table.emit(Said.RALLIED, who=who)
        wake(table, who)
        return
    who.death_successes += face >= DEATH_DC
    who.death_failures += (face < DEATH_DC) + (face == 1)
    table.emit(Said.SANK if face == 1 else Said.DEATH_SAVE, who=who, face=face, passed=face >= DEATH_DC)
    if who.death_failures >= 3:
        die(table, scene, who, Said.DIED)
    elif who.death_successes >= 3:
        who.life = Life.STABLE
        table.emit(Said.STABLE, who=who)


def sleep(table: Table, scene: Scene, who: Creature) -> None:
    """E26: a long rest removes one Exhaustion, refills hit points, and ends all that is temporary."""
    who.exhaustion = max(who.exhaustion - 1, 0)
    who.hp, who.temp_hp = who.hp_limit, 0
    presence.clear(table, scene, who)
    reconcile(table, scene, who)
