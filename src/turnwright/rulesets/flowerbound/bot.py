"""How bots rank their options, and what best play aims for. None of it is a rule.

Ending the turn has appeal 0. The bands above it put a turn in order: footing, then pairings, features, moves, and last
a temperament, which can use what the moves have left on the meters.
"""

from turnwright.engine import FIRST_TACTIC, NEVER
from turnwright.engine.effects import Effect
from turnwright.rulesets.flowerbound.footing import bears_weight, is_unsteady, pool
from turnwright.rulesets.flowerbound.pairings import is_paired
from turnwright.rulesets.flowerbound.state import (
    Act,
    Move,
    Organ,
    Outcome,
    Partner,
    Posture,
    Scene,
    Stat,
    Temperament,
    Try,
)
from turnwright.rulesets.flowerbound.stats import contour, score
from turnwright.rulesets.flowerbound.stimulation import MOST_STAMINA, Play, echo_of, optimal, standing

TACTICS = {
    "selfish": "puts its own Arousal first, and rests when there is nothing in a move for it",
    "competitive": "contests pairings, resists when others do, and pushes to win",
}
SELFISH, COMPETITIVE = FIRST_TACTIC, FIRST_TACTIC + 1

POINTLESS, TEMPERAMENT, MOVE, FEATURE, PAIRING, FOOTING = -1, 1, 100, 1_000, 2_000, 10_000


def is_short(scene: Scene, who: Partner) -> bool:
    """Of the goal. With none, everyone always is."""
    return not scene.options.goal or who.orgasms < scene.options.goal


def regard(scene: Scene, bot: Partner, who: Partner) -> int:
    """How much the bot cares about someone's Arousal."""
    if bot.tactic == SELFISH:
        return 4 * (who is bot)
    if not is_short(scene, who):
        return 0
    return 2 if who is bot else 3


def worth(scene: Scene, bot: Partner, organ: Organ, amount: int) -> int:
    """Of Stimulation to an organ. What is over optimal, or comes during an orgasm, only raises the threshold."""
    if organ.toy:
        return 0
    who, best = scene.owner(organ), optimal(scene, organ)
    return regard(scene, bot, who) * (-amount if who.orgasm else min(amount, 2 * best - amount))


def is_likely_to_falter(scene: Scene, who: Partner) -> bool:
    """Two Sanity Checks in three would fail."""
    return who.orgasm and who.intensity - score(scene, who, Stat.SANITY) > 2 * scene.options.check_die // 3


def once(scene: Scene, kind: Try, appeal: int) -> int:
    """F3: no bot tries a free action twice in a turn, so every turn ends."""
    return NEVER if scene.has_tried(kind) else appeal


def stamina_for(scene: Scene, who: Partner, organ: Organ, target: Organ) -> int:
    """Enough to reach optimal, and a little more where Contour absorbs it."""
    wanted = (optimal(scene, target) + min(contour(scene, organ), 1)) // 2
    return max(min(wanted, pool(scene, who), MOST_STAMINA), 1)


def move_appeal(scene: Scene, who: Partner, move: Move, organ: Organ, target: Organ) -> int:
    play = Play(who, move, organ, target, stamina_for(scene, who, organ, target), False)
    value = worth(scene, who, target, play.chosen) + worth(scene, who, organ, echo_of(scene, play, play.chosen))
    if value <= 0 or is_likely_to_falter(scene, who):
        return POINTLESS
    return MOVE + value + len(move.effects)


def reaction_appeal(scene: Scene, who: Partner, move: Move, first: Play) -> int:
    """Against passing, which has appeal 0, and which lets F26 return something to the mover for free."""
    value = worth(scene, who, first.organ, 2 * first.stamina)
    if not first.move.indulgent:
        value -= worth(scene, who, first.organ, echo_of(scene, first, first.chosen))
    value += standing(move, first.move) * (6 if who.tactic == COMPETITIVE else 2)
    return POINTLESS if value <= 0 or is_likely_to_falter(scene, who) else value


def pairing_value(scene: Scene, who: Partner, organ: Organ, act: int, target: Organ) -> int:
    """What moves through a pairing could do. Gripping a toy is worth the toy's Contour, and a little more."""
    if target.toy:
        usable = any(target.can(move.act) and not move.barred for move in who.moves)
        return 12 + 3 * target.contour if act == Act.GRIP and usable and not is_paired(target) else 0
    if not any(move.act == act and not move.barred for move in who.moves):
        return 0
    value = regard(scene, who, scene.owner(target)) * optimal(scene, target)
    if target.owner == who.index:
        return value // 2
    return value if organ.toy else value + regard(scene, who, who) * organ.erogeny


def pair_appeal(scene: Scene, who: Partner, organ: Organ, act: int, target: Organ, contested: bool) -> int:
    """Only the competitive bot contests, and only for a better target than the organ has."""
    if contested and (who.tactic != COMPETITIVE or scene.has_tried(Try.CONTEST)):
        return POINTLESS
    if not contested and scene.has_tried(Try.PAIR):
        return NEVER
    value = pairing_value(scene, who, organ, act, target)
    if contested:
        value -= 1 + held_value(scene, who, organ)
    return PAIRING + value if value > 0 else POINTLESS


def held_value(scene: Scene, who: Partner, organ: Organ) -> int:
    """Of the pairing that is kept at an organ. A bot holds on to a toy."""
    if organ.target < 0:
        return 0
    target = scene.organs[organ.target]
    return PAIRING if target.toy else pairing_value(scene, who, organ, organ.act, target)


def unpair_appeal(scene: Scene, who: Partner, organ: Organ, target: Organ, contested: bool) -> int:
    """Let go of someone who has reached the goal, to be free for someone who has not."""
    if contested:
        return POINTLESS
    idle = organ.target == target.number and not is_short(scene, scene.owner(target))
    return once(scene, Try.UNPAIR, FOOTING - 1 if idle and not held_value(scene, who, organ) else POINTLESS)


def posture_appeal(scene: Scene, who: Partner, organ: Organ, posture: int) -> int:
    """Get steady, with an organ that has nothing better to do."""
    if posture == Posture.NONE:
        return once(scene, Try.FREE, POINTLESS)
    helps = bears_weight(organ, posture) if scene.options.gravity else organ.appendage
    wanted = helps and posture == Posture.SURFACE and not organ.occupied and is_unsteady(scene, who)
    return once(scene, Try.OCCUPY, FOOTING + (not organ.acts) + (not is_paired(organ)) if wanted else POINTLESS)


def feature_appeal(scene: Scene, who: Partner, feature: Effect, other: Partner, cost: int) -> int:
    """One feature a turn, if it leaves Stamina for a move and is not at work already."""
    lasts = any(
        change.slot >= 0 and (other if change.subject else who).lasting[change.slot].active
        for change in feature.changes
    )
    wanted = not (lasts or scene.has_tried(Try.FEATURE)) and 2 * cost <= pool(scene, who)
    appeal = FEATURE + regard(scene, who, other) if wanted else POINTLESS
    return appeal if cost else once(scene, Try.FEATURE, appeal)


def likely_moxie(scene: Scene, who: Partner) -> int:
    return score(scene, who, Stat.MOXIE) + scene.options.check_die // 2


def temperament_appeal(scene: Scene, who: Partner, temperament: int, points: int) -> int:
    """Each point that moves closes the gap to the threshold by 1. Spending Craving makes room for more."""
    if not points or not is_short(scene, who):
        return POINTLESS
    return TEMPERAMENT + min(points + (temperament == Temperament.PERVERSE), MOVE - 2)


def resist_appeal(who: Partner, contested: bool) -> int:
    """Against allowing, which has appeal 0."""
    return 1 if contested and who.tactic == COMPETITIVE else POINTLESS


def push_appeal(lead: int, most: int) -> int:
    """Push when behind by no more than the pool can make up. `lead` is how far a result is past what it needs."""
    return 1 if -most <= lead < 0 else POINTLESS


def reached(scene: Scene, team: int) -> int:
    return scene.outcome == Outcome.GOAL


def orgasms(scene: Scene, team: int) -> int:
    return sum(who.orgasms for who in scene.characters)


def forget(scene: Scene) -> None:
    """A temperament that has no transfer left in this turn, and will end with it, no longer needs its result."""
    who = scene.characters[scene.turn]
    if scene.has_tried(Try.TRANSFER):
        who.temperament_result = 0
