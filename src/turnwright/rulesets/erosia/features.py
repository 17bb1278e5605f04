"""Features: this game's side of the shared effects vocabulary."""

from turnwright.engine import Table
from turnwright.engine.effects import Aim, Effect, Effects, Vocabulary
from turnwright.rulesets.erosia import presence, track
from turnwright.rulesets.erosia.creature import CONDITIONS, LOOSE, Creature
from turnwright.rulesets.erosia.fifth import conditions, health, rolls
from turnwright.rulesets.erosia.state import NO_CLIMAX, Scene
from turnwright.rulesets.erosia.terms import Ability, Condition, Stat, Theme, When
from turnwright.rulesets.erosia.wording import Roll, Said

UNOPPOSED_DC = 10


def bonus(scene: Scene, who: Creature, stat: Stat, other: Creature) -> int:
    return FEATURES.modifier(scene, who, stat, other) if who.modified else 0


def grants(scene: Scene, who: Creature, stat: Stat, other: Creature) -> bool:
    return bonus(scene, who, stat, other) > 0


def is_ready(scene: Scene, who: Creature, feature: Effect, when: When, other: Creature) -> bool:
    """A feature that mentions `other` needs another party, or a hazard would turn it on its bearer."""
    has_party = feature.aim == Aim.NONE or other is not who
    return feature.when == when and has_party and who.present and FEATURES.is_ready(scene, who, feature, other)


def trigger(table: Table, scene: Scene, who: Creature, when: When, other: Creature) -> None:
    if who.triggers >> when & 1:
        for feature in who.effects:
            if is_ready(scene, who, feature, when, other):
                FEATURES.fire(table, scene, who, feature, other)


def read(scene: Scene, who: Creature, stat: int) -> int:
    if Stat.POISONED <= stat <= Stat.SOCIAL_ADVANTAGE:
        return who.has(stat)
    if Stat.STR <= stat <= Stat.CHA:
        return who.scores[stat - Stat.STR]
    match stat:
        case Stat.AROUSAL:
            return who.arousal
        case Stat.LIBIDO:
            return who.libido
        case Stat.HP:
            return who.hp
        case Stat.TEMP_HP:
            return who.temp_hp
        case Stat.EXHAUSTION:
            return who.exhaustion
        case Stat.HELD:
            return sum(tie.held for tie in who.ties)
        case Stat.STIRRED:
            return who.desire
        case Stat.DEPLETED:
            return who.depleted
        case Stat.CONCENTRATING:
            return who.concentrating
        case Stat.AC:
            return who.ac
    return 0


def alter(table: Table, scene: Scene, source: Creature, who: Creature, stat: int, amount: int) -> None:
    """A feature's change goes through the same rule as any other of its kind."""
    if not amount:
        return
    match stat:
        case Stat.AROUSAL:
            _alter_arousal(table, scene, source, who, amount)
        case Stat.LIBIDO:
            if scene.unveiled:
                who.libido = min(max(who.libido + amount, 0), who.max_libido)
                table.emit(Said.LIBIDO_CHANGED, who=who, amount=amount)
        case Stat.HP if amount > 0:
            health.heal(table, who, amount)
        case Stat.HP:
            health.hurt(table, scene, who, -amount)
        case Stat.TEMP_HP if amount > 0:
            health.shield(table, who, amount)
        case Stat.TEMP_HP:
            who.temp_hp = max(who.temp_hp + amount, 0)
            table.emit(Said.UNSHIELDED, who=who, amount=amount)
        case Stat.EXHAUSTION:
            health.exhaust(table, scene, who, amount)
        case Stat.HELD:
            _end_holds(table, scene, who, -amount)
        case Stat.EVADE:
            who.evading = amount > 0
        case Stat.SLOWED if amount > 0:
            conditions.slow(table, who, amount, who.ties[LOOSE])
        case _ if amount > 0:
            conditions.inflict(table, who, Condition(stat), who.ties[LOOSE], source.index)
        case _:
            conditions.use_up(table, who, Condition(stat))


def _alter_arousal(table: Table, scene: Scene, source: Creature, who: Creature, amount: int) -> None:
    """E6, E24: a loss eases at every level. A gain allows no save, and has the default alternative."""
    if amount < 0:
        if who.arousal or who.desire:
            track.ease(table, scene, who, -amount)
    elif scene.classic:
        conditions.inflict(table, who, Condition.DISADVANTAGE, who.ties[LOOSE], source.index)
    else:
        exempt = track.is_exempt(scene, source, who)
        cause = track.Cause(source.index, source.own_dc(Ability.CHA), exempt, NO_CLIMAX, False)
        track.stir(table, scene, who, amount, cause)


def _end_holds(table: Table, scene: Scene, who: Creature, count: int) -> None:
    for effect in scene.effects:
        if count > 0 and who.ties[effect.tie].held:
            presence.release(table, effect, who)
            count -= 1


def test(table: Table, scene: Scene, who: Creature, stat: int, modifier: int, rival: Creature, against: int) -> bool:
    """A plain save against the other party's DC (E12). With `vs` it is two checks, and a tie fails."""
    ability = Ability(stat - Stat.STR)
    if against >= Stat.STR:
        throw = rolls.check(table, scene, who, ability, Roll.FEATURE, False, False)
        dc = rolls.check(table, scene, rival, against - Stat.STR, Roll.FEATURE, False, False).total + 1
    else:
        throw = rolls.save(table, who, rolls.save_bonus(scene, who, ability), Roll.FEATURE, False, False)
        dc = UNOPPOSED_DC if rival is who else rival.own_dc(Ability.CHA)
    throw = rolls.Throw(throw.face, throw.bonus + modifier)
    table.emit(Said.TESTED, who=who, ability=ability, throw=throw, dc=dc, passed=throw.total >= dc)
    return throw.total >= dc


def reaches(who: Creature) -> bool:
    """E29."""
    return who.present


VOCABULARY = Vocabulary(
    triggers=When,
    stats=Stat,
    meters=tuple(stat for stat in Stat if stat <= Stat.EVADE),
    modifiers=tuple(stat for stat in Stat if stat >= Stat.ATTACK),
    tests=tuple(stat for stat in Stat if Stat.STR <= stat <= Stat.CHA),
    themes=(
        (When.CLIMAX, Theme.CLIMAX),
        (When.OTHER_CLIMAX, Theme.CLIMAX),
        *((Stat(condition), condition) for condition in CONDITIONS if condition <= Condition.CHARMED),
    ),
)
FEATURES = Effects(
    read=read,
    alter=alter,
    test=test,
    reaches=reaches,
    roll=Roll.FEATURE,
    fired=Said.FEATURE_FIRED,
    began=Said.FEATURE_BEGAN,
    ended=Said.FEATURE_ENDED,
)
