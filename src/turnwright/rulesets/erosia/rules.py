"""The course of a scene, and what a creature may do in its turn."""

from turnwright.engine import NEVER, OMITTED, ONGOING, Order, Table
from turnwright.rulesets.erosia import bot, features, holds, presence, sequence, track
from turnwright.rulesets.erosia.creature import Creature
from turnwright.rulesets.erosia.fifth import attacks, conditions, health, rolls
from turnwright.rulesets.erosia.state import DesireEffect, Phase, Scene
from turnwright.rulesets.erosia.terms import Ability, Aim, Condition, Life, When
from turnwright.rulesets.erosia.wording import Ask, Roll, Said, Verb

ABILITIES = tuple(Ability)
MAX_DC = 100
ABSENT = "{target} is not present"
OWN_TARGET = "nobody is their own target"
AURA_ONLY = "an aura takes only enter, exit and escalate"


def step(table: Table, scene: Scene) -> None:
    match scene.phase:
        case Phase.OPENING:
            open_scene(table, scene)
        case Phase.STARTING:
            start_turn(table, scene, scene.characters[scene.turn])
        case Phase.ACTING if scene.characters[scene.turn].present:
            take_turn(table, scene, scene.characters[scene.turn])
        case _:
            end_turn(table, scene, scene.characters[scene.turn])


def open_scene(table: Table, scene: Scene) -> None:
    """E26, E30: the outcome is judged before anything else, and then initiative is rolled."""
    table.emit(Said.OPENED, scene=scene)
    presence.settle(table, scene)
    if scene.outcome == ONGOING and scene.options.order == Order.RULES:
        rolls.roll_initiative(table, scene)
    if scene.outcome == ONGOING:
        for who in scene.characters:
            if scene.unveiled and who.max_libido == who.house_libido:
                table.emit(Said.HOUSE_LIBIDO, who=who)
            features.trigger(table, scene, who, When.START, who)
        presence.judge(table, scene)
    pass_turn(scene)


def pass_turn(scene: Scene) -> None:
    scene.phase, scene.acted = Phase.STARTING, False
    while scene.outcome == ONGOING:
        scene.place += 1
        if scene.place == len(scene.order):
            scene.place = 0
            scene.next_round()
        scene.turn = scene.order[scene.place]
        if rolls.has_turns(scene.characters[scene.turn]):
            return


def start_turn(table: Table, scene: Scene, who: Creature) -> None:
    """E16's counts clear, the reaction and E19 are renewed, and then comes a death save (E27) or E21's saves."""
    for other in scene.characters:
        other.gained = 0
    scene.phase, who.reaction, who.distraction_used = Phase.ACTING, True, False
    conditions.start_turn(who)
    features.FEATURES.start_turn(scene, who)
    if who.life == Life.UNCONSCIOUS and not who.away:
        health.death_save(table, scene, who)
    holds.withstand(table, scene, who)
    holds.pulse(table, scene, who)
    if who.triggers and scene.outcome == ONGOING:
        features.trigger(table, scene, who, When.TURN_START, who)
        presence.judge(table, scene)


def end_turn(table: Table, scene: Scene, who: Creature) -> None:
    """E14's saves, and then conditions run out (E28)."""
    holds.break_free(table, scene, who)
    if scene.outcome == ONGOING:
        features.trigger(table, scene, who, When.TURN_END, who)
        features.FEATURES.end_turn(table, scene, who)
        conditions.end_turn(table, who)
        presence.judge(table, scene)
    pass_turn(scene)


def take_turn(table: Table, scene: Scene, who: Creature) -> None:
    """E26: one action at most, and any number of checks, until the creature says `end`."""
    table.turn(who, Ask.TURN, acted=scene.acted)
    if scene.acted:
        bar_actions(table, "E26", "{who} has taken this turn's action", who)
    elif conditions.is_incapacitated(who):
        bar_actions(table, "E28", "{who} is incapacitated or stunned", who)
    else:
        offer_use(table, scene, who)
        offer_attack(table, scene, who)
    table.offer(Verb.CHECK, NEVER, note="free")
    table.offer(Verb.END)
    match table.choose():
        case Verb.USE:
            use(table, scene, who)
        case Verb.ATTACK:
            attack(table, scene, who)
        case Verb.CHECK:
            check(table, scene, who)
        case Verb.END:
            scene.phase = Phase.ENDING


def bar_actions(table: Table, rule: str, reason: str, who: Creature) -> None:
    table.bar(Verb.USE, rule, reason, who=who)
    table.bar(Verb.ATTACK, rule, reason, who=who)


def may_target(who: Creature, target: Creature) -> bool:
    """E28, E29: anyone else who is present, but for whoever has charmed the creature."""
    return target.present and target is not who and not conditions.is_charmed_by(who, target)


def bar_target(table: Table, target: Creature, source: int) -> None:
    """Say which of E28 and E29 keeps a creature from being a target."""
    if not target.present:
        table.bar(target.index, "E29", ABSENT, target.name, target=target)
    elif target.index == source:
        table.bar(target.index, "E29", OWN_TARGET, target.name)
    else:
        table.bar(target.index, "E28", "{source:who} is charmed by {target}", target.name, source=source, target=target)


def may_use(who: Creature, effect: DesireEffect) -> bool:
    """E2, E14: the creature's own effect, if it is no aura and the table has not ruled it out."""
    return effect.source == who.index and not effect.aura and not effect.barred


def has_target(scene: Scene, who: Creature) -> bool:
    return any(may_target(who, target) for target in scene.characters)


def bar_for_no_target(table: Table, verb: Verb, who: Creature) -> None:
    if who.has(Condition.CHARMED):
        table.bar(verb, "E28", "{who} is charmed, and has no one else to target", who=who)
    else:
        table.bar(verb, "E29", "no one else is present")


def offer_use(table: Table, scene: Scene, who: Creature) -> None:
    if not any(may_use(who, effect) for effect in scene.effects):
        table.bar(Verb.USE, "E9", "{who} has no effect to use", who=who)
    elif has_target(scene, who):
        table.offer(Verb.USE, bot.use_appeal(scene, who), note="the action")
    else:
        bar_for_no_target(table, Verb.USE, who)


def offer_attack(table: Table, scene: Scene, who: Creature) -> None:
    if not who.attacks:
        table.bar(Verb.ATTACK, "E26", "{who} has no attack", who=who)
    elif has_target(scene, who):
        table.offer(Verb.ATTACK, bot.attack_appeal(scene, who), note="the action")
    else:
        bar_for_no_target(table, Verb.ATTACK, who)


def use(table: Table, scene: Scene, who: Creature) -> None:
    """E9: a creature uses one of its own effects. If a signal rules it out meanwhile, the action is kept (E3)."""
    table.detail(Ask.EFFECT)
    for index, effect in enumerate(scene.effects):
        if may_use(who, effect):
            note = "never rolled" if effect.intimate else "DC {effect.dc}"
            table.offer(index, bot.effect_appeal(scene, who, effect), effect.name, note, effect=effect)
        elif effect.source == who.index and not effect.barred:
            table.bar(index, "E14", AURA_ONLY, effect.name)
    effect = scene.effects[table.choose()]
    table.detail(Ask.TARGET)
    for target in scene.characters:
        if may_target(who, target):
            table.offer(target.index, bot.effect_worth(scene, who, effect, target), target.name)
        else:
            bar_target(table, target, who.index)
    target = scene.characters[table.choose()]
    scene.acted = True
    if not sequence.affect(table, scene, effect, target) and effect.barred:
        scene.acted = False


def attack(table: Table, scene: Scene, who: Creature) -> None:
    """E26: with the creature's first attack, unless another is named."""
    table.detail(Ask.TARGET)
    for target in scene.characters:
        if may_target(who, target):
            table.offer(target.index, bot.target_worth(scene, who, target), target.name)
        else:
            bar_target(table, target, who.index)
    target = scene.characters[table.choose()]
    table.detail(Ask.WEAPON)
    table.offer(OMITTED, NEVER)
    for index, weapon in enumerate(who.attacks):
        worth = bot.weapon_worth(scene, who, weapon, target)
        table.offer(index, worth, weapon.name, "{weapon.bonus:+d}, {weapon.damage.text}", weapon=weapon)
    weapon = who.attacks[max(table.choose(), 0)]
    scene.acted = True
    attacks.attack(table, scene, who, weapon, target)
    presence.judge(table, scene)


def check(table: Table, scene: Scene, who: Creature) -> None:
    """E26: an ability check, which Desire may hinder if it is to conceal, and charm may help if it is social."""
    table.detail(Ask.ABILITY)
    for option in ABILITIES:
        table.offer(option, note="{bonus:+d}", bonus=who.modifier(option))
    ability = Ability(table.choose())
    dc = table.number(Ask.DC, 0, MAX_DC, 10)
    table.detail(Ask.AIM)
    table.offer(OMITTED)
    table.offer(Aim.CONCEAL)
    table.offer(Aim.SOCIAL)
    aim = table.choose()
    helped = aim == Aim.SOCIAL and has_sway(table, scene, who)
    hindered = aim == Aim.CONCEAL and track.betrays(table, scene, who)
    throw = rolls.check(table, scene, who, ability, Roll.CHECK, helped, hindered)
    who.checks_passed += throw.total >= dc
    table.emit(Said.CHECKED, who=who, ability=ability, throw=throw, dc=dc, passed=throw.total >= dc)


def has_sway(table: Table, scene: Scene, who: Creature) -> bool:
    """E6, E28: advantage on a social check, from an alternative, which this uses up, or from having someone charmed."""
    earned = conditions.use_up(table, who, Condition.SOCIAL_ADVANTAGE)
    return earned or any(conditions.is_charmed_by(other, who) for other in scene.characters)
