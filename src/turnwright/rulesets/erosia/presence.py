"""Who is in the scene, what ends when they are not, and the outcome."""

from turnwright.engine import ENDED, NOBODY, ONGOING, Table
from turnwright.rulesets.erosia import features
from turnwright.rulesets.erosia.creature import Creature, Tie
from turnwright.rulesets.erosia.fifth import conditions, health
from turnwright.rulesets.erosia.state import DesireEffect, Scene
from turnwright.rulesets.erosia.wording import Said


def release(table: Table, effect: DesireEffect, who: Creature) -> None:
    """E14, E28: a hold ends, and with it the conditions that it brought."""
    tie = who.ties[effect.tie]
    if tie.held:
        tie.held, tie.bound = False, 0
        table.emit(Said.RELEASED, who=who, effect=effect)
        conditions.review(table, who)


def put_outside(table: Table, effect: DesireEffect, who: Creature) -> None:
    """E14: outside an aura, its hold ends too."""
    if who.ties[effect.tie].inside:
        who.ties[effect.tie].inside = False
        table.emit(Said.EXITED, who=who, effect=effect)
    release(table, effect, who)


def _untie(tie: Tie) -> None:
    tie.held, tie.inside, tie.charmer = False, False, NOBODY
    tie.bound, tie.fresh, tie.expiring = 0, 0, 0


def clear(table: Table, scene: Scene, who: Creature) -> None:
    """End every condition, hold, aura and lasting feature on a creature."""
    for tie in who.ties:
        _untie(tie)
    conditions.review(table, who)
    features.FEATURES.release(table, scene, who)


def depart(table: Table, scene: Scene, who: Creature) -> None:
    """E29: for someone who stops being present, conditions end, as do holds and auras on them or from them."""
    clear(table, scene, who)
    for effect in scene.effects:
        if effect.source == who.index:
            for other in scene.characters:
                put_outside(table, effect, other)


def leave(table: Table, scene: Scene, who: Creature) -> None:
    """E4: withdrawing always works, and is never rolled."""
    scene.withdrawal = who.withdrawn
    depart(table, scene, who)
    judge(table, scene)


def settle(table: Table, scene: Scene) -> None:
    """Bring the scene into line with what a sheet, the game master or a signal (E2) has changed."""
    for effect in scene.effects:
        if not effect.stated:
            effect.dc = scene.characters[effect.source].own_dc(effect.ability)
        if effect.barred:
            for who in scene.characters:
                _untie(who.ties[effect.tie])
                who.gather_conditions()
    for who in scene.characters:
        who.libido = min(who.libido, who.max_libido)
        health.reconcile(table, scene, who)
        if not who.present:
            depart(table, scene, who)
    judge(table, scene)


def judge(table: Table, scene: Scene) -> None:
    """E30: of several sides, the last with someone present wins, unless a withdrawal decided it (E3)."""
    withdrawal, scene.withdrawal = scene.withdrawal, False
    if scene.outcome != ONGOING:
        return
    standing, contested, several = NOBODY, False, False
    for who in scene.characters:
        several = several or who.team > 0
        if who.present and standing == NOBODY:
            standing = who.index
        elif who.present and who.team != scene.characters[standing].team:
            contested = True
            break
    won = several and not contested
    if standing == NOBODY or (won and withdrawal):
        table.emit(Said.WITHDRAWAL_ENDS if withdrawal else Said.EMPTY)
        scene.outcome = ENDED
    elif won:
        table.emit(Said.WON, side=scene.characters[standing].side)
        scene.outcome = scene.characters[standing].team
    elif scene.ending:
        table.emit(Said.CONCLUDED)
        scene.outcome = ENDED
