"""How bots rank their options, and what best play aims for. None of it is a rule."""

from turnwright.engine import ENDED, FIRST_TACTIC, NEVER, NOBODY
from turnwright.rulesets.erosia import rules, sequence, track
from turnwright.rulesets.erosia.creature import Attack, Creature
from turnwright.rulesets.erosia.fifth import attacks, conditions
from turnwright.rulesets.erosia.state import DesireEffect, Scene
from turnwright.rulesets.erosia.terms import Ability, Kind, Stage

TACTICS = {
    "fighter": "attacks whenever it can",
    "enchanter": "uses its effects whenever it can",
    "bold": "never leaves an effect's range",
    "willing": "accepts every effect from its own side, intimacy effects too",
}
FIGHTER, ENCHANTER, BOLD, WILLING = range(FIRST_TACTIC, FIRST_TACTIC + len(TACTICS))

RESISTING, REACTING, LEAVING, ACCEPTING = 1, 2, 3, 4
POINTLESS = -1

# An action is worth the hit points that it can expect to take, in twentieths. These price the rest in hit points.
POINT, CONDITION, PEAK, RITE = 2, 6, 8, 20
PREFERRED = 10**15


def chance(needed: int) -> int:
    """In twentieths, that a d20 shows at least this."""
    return min(max(21 - needed, 0), 20)


def weapon_worth(scene: Scene, who: Creature, weapon: Attack, target: Creature) -> int:
    needed = attacks.armour(scene, target, who) - attacks.attack_bonus(scene, who, weapon, target)
    return max(chance(needed - 4 * conditions.is_exposed(target)), 1) * max(weapon.damage.mean, 1)


def target_worth(scene: Scene, who: Creature, target: Creature) -> int:
    """A foe who is close to falling is worth up to twice as much."""
    if target.team == who.team:
        return NEVER
    worth = max(weapon_worth(scene, who, weapon, target) for weapon in who.attacks)
    return worth + min(worth, worth * worth // (20 * (target.hp + target.temp_hp)))


def attack_appeal(scene: Scene, who: Creature) -> int:
    best = max(target_worth(scene, who, target) for target in scene.characters if rules.may_target(who, target))
    return best + PREFERRED if who.tactic == FIGHTER and best > 0 else best


def is_rite(effect: DesireEffect) -> bool:
    """A harmless ritual that ends the scene is what its side has come to do."""
    return effect.kind == Kind.RITUAL and effect.ends_encounter and effect.damage.nothing


def effect_worth(scene: Scene, who: Creature, effect: DesireEffect, target: Creature) -> int:
    """Proposing intimacy is left to people."""
    if effect.intimate:
        return NEVER
    if target.team == who.team:
        return 20 * RITE + target.arousal if is_rite(effect) and not scene.classic else POINTLESS
    worth = max(effect.damage.mean, 0) + POINT * effect.arousal
    if effect.condition and not target.has(effect.condition):
        worth += CONDITION
    if scene.unveiled:
        worth += PEAK * min(target.arousal + effect.arousal, Stage.CLIMAX) // Stage.CLIMAX if effect.arousal else 0
    elif scene.veiled and track.overwhelms(target, effect.arousal):
        worth += PEAK
    saves = max(save_worth(scene, effect, target, Ability.CON), save_worth(scene, effect, target, Ability.WIS))
    worth *= max(20 - saves, 1)
    return worth // 4 if effect.can_leave and conditions.can_react(target) else worth


def save_worth(scene: Scene, effect: DesireEffect, who: Creature, ability: int) -> int:
    allowed = sequence.may_save_with(scene, effect, who, ability)
    return chance(effect.dc - sequence.erosave_bonus(scene, effect, who, ability)) if allowed else 0


def effect_appeal(scene: Scene, who: Creature, effect: DesireEffect) -> int:
    return max(effect_worth(scene, who, effect, target) for target in scene.characters if rules.may_target(who, target))


def use_appeal(scene: Scene, who: Creature) -> int:
    best = max(effect_appeal(scene, who, effect) for effect in scene.effects if rules.may_use(who, effect))
    return best + PREFERRED if who.tactic == ENCHANTER and best > 0 else best


def accept_appeal(scene: Scene, effect: DesireEffect, who: Creature) -> int:
    """Only a bot that the table has made willing accepts intimacy, and never by chance."""
    friendly = effect.source != NOBODY and scene.characters[effect.source].team == who.team
    if friendly and (who.tactic == WILLING or is_rite(effect)):
        return ACCEPTING
    return NEVER if effect.intimate else POINTLESS


def leave_appeal(who: Creature) -> int:
    return NEVER if who.tactic == BOLD else LEAVING


def win(scene: Scene, team: int) -> int:
    return scene.outcome == team


def prevail(scene: Scene, team: int) -> int:
    """A negotiation or a rite has no winner (E30), so there a side aims to end the scene with an effect of its own."""
    concluded = scene.outcome == ENDED and scene.concluder != NOBODY
    return scene.characters[scene.concluder].team == team if concluded else win(scene, team)


def peaks(scene: Scene, team: int) -> int:
    return sum(who.climaxes + who.overwhelms for who in scene.characters if who.team == team)


def forget(scene: Scene) -> None:
    """Once the order is fixed, no rule reads the initiative, and none ever reads the tally of checks."""
    for who in scene.characters:
        who.initiative, who.checks_passed = 0, 0
