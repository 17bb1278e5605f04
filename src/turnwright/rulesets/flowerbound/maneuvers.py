"""The commands `pair` and `unpair`."""

from turnwright.engine import OMITTED, Table
from turnwright.rulesets.flowerbound import bot
from turnwright.rulesets.flowerbound.contests import OPENING_COST, Maneuver, succeeds
from turnwright.rulesets.flowerbound.footing import pool, price
from turnwright.rulesets.flowerbound.pairings import (
    allows_act,
    are_paired,
    cannot_act,
    is_in_play,
    is_paired,
    is_taken,
    make_pairing,
    misfit,
    out_of_reach,
    separate,
)
from turnwright.rulesets.flowerbound.ratings import barred, is_legal, present, present_organ
from turnwright.rulesets.flowerbound.state import Act, Organ, Partner, Scene, Theme, Try, When
from turnwright.rulesets.flowerbound.stats import EFFECTS
from turnwright.rulesets.flowerbound.wording import ACT_TAGS, Ask, Bar, Manner, Verb

ACTS = (Act.GRIP, Act.SQUISH, Act.PENETRATE, Act.ENSHEATHE)


def cannot_contest(scene: Scene, who: Partner) -> Bar:
    """F15: a contested change costs 1 Stamina."""
    if not scene.allows(Theme.CONTESTED):
        return Bar.NO_CONTEST
    return Bar.NONE if pool(scene, who) >= OPENING_COST else Bar.STAMINA


def is_contested(table: Table, scene: Scene, who: Partner, gentle: int, contested: int, kind: Try) -> bool:
    """F14, F15: the last word of either command, given the rating of each manner."""
    table.detail(Ask.MANNER, gentle=is_legal(gentle))
    present(table, OMITTED, gentle)
    present(table, Manner.CONTESTED, contested, note="{cost} Stamina", cost=price(scene, who, OPENING_COST))
    chosen = table.choose() == Manner.CONTESTED
    scene.note_try(Try.CONTEST if chosen else kind)
    return chosen


def rate_gentle_pair(scene: Scene, who: Partner, organ: Organ, act: int, target: Organ) -> int:
    """F14: both organs must be unpaired."""
    if is_taken(scene, organ) or is_taken(scene, target):
        return barred(Bar.PAIRED)
    return bot.pair_appeal(scene, who, organ, act, target, False)


def rate_contested_pair(scene: Scene, who: Partner, organ: Organ, act: int, target: Organ) -> int:
    """F15: they may be paired already."""
    bar = cannot_contest(scene, who)
    return barred(bar) if bar else bot.pair_appeal(scene, who, organ, act, target, True)


def rate_pair_target(scene: Scene, who: Partner, organ: Organ, act: int, target: Organ) -> int:
    if bar := misfit(organ, act, target) if is_in_play(scene, target) else Bar.ABSENT:
        return barred(bar)
    return max(rate_gentle_pair(scene, who, organ, act, target), rate_contested_pair(scene, who, organ, act, target))


def rate_pair_act(scene: Scene, who: Partner, organ: Organ, act: int) -> int:
    if not allows_act(scene, act):
        return barred(Bar.ABSENT)
    if not organ.can(act):
        return barred(Bar.NO_VERB)
    return max(rate_pair_target(scene, who, organ, act, target) for target in scene.organs)


def rate_pair_organ(scene: Scene, who: Partner, organ: Organ) -> int:
    bar = cannot_act(scene, who, organ)
    return barred(bar) if bar else max(rate_pair_act(scene, who, organ, act) for act in ACTS)


def rate_pair(scene: Scene, who: Partner) -> int:
    return max((rate_pair_organ(scene, who, organ) for organ in scene.organs), default=barred(Bar.NO_VERB))


def pair(table: Table, scene: Scene, who: Partner) -> None:
    """F14, F15: `pair ORGAN VERB WHO.ORGAN [contested]`."""
    table.detail(Ask.PAIRING_ORGAN)
    for organ in scene.organs:
        present_organ(table, who, organ, rate_pair_organ(scene, who, organ))
    organ = scene.organs[table.choose()]
    table.detail(Ask.ACT)
    for act in ACTS:
        present(table, act, rate_pair_act(scene, who, organ, act), tag=ACT_TAGS[act])
    act = Act(table.choose())
    table.detail(Ask.PAIRING_TARGET)
    for target in scene.organs:
        present(table, target.number, rate_pair_target(scene, who, organ, act, target), target.path, target=target)
    target = scene.organs[table.choose()]
    gentle = rate_gentle_pair(scene, who, organ, act, target)
    contested = is_contested(table, scene, who, gentle, rate_contested_pair(scene, who, organ, act, target), Try.PAIR)
    if succeeds(table, scene, Maneuver(who, Verb.PAIR, organ, act, target, contested)):
        make_pairing(table, scene, organ, act, target)
        EFFECTS.trigger(table, scene, who, When.PAIRED, scene.owner(target))


def rate_contested_unpair(scene: Scene, who: Partner, organ: Organ, target: Organ) -> int:
    bar = cannot_contest(scene, who)
    return barred(bar) if bar else bot.unpair_appeal(scene, who, organ, target, True)


def rate_unpair_target(scene: Scene, who: Partner, organ: Organ, target: Organ) -> int:
    """F16: either end may let go, whatever other pairings the two have."""
    if not are_paired(organ, target):
        return barred(Bar.APART if is_in_play(scene, target) else Bar.ABSENT)
    return max(bot.unpair_appeal(scene, who, organ, target, False), rate_contested_unpair(scene, who, organ, target))


def rate_unpair_organ(scene: Scene, who: Partner, organ: Organ) -> int:
    """F18: an occupied organ may unpair."""
    if bar := out_of_reach(scene, who, organ) or (Bar.NONE if is_paired(organ) else Bar.APART):
        return barred(bar)
    return max(rate_unpair_target(scene, who, organ, target) for target in scene.organs)


def rate_unpair(scene: Scene, who: Partner) -> int:
    rating = barred(Bar.APART)
    for organ in scene.organs:
        if is_paired(organ):
            rating = max(rating, rate_unpair_organ(scene, who, organ))
    return rating


def unpair(table: Table, scene: Scene, who: Partner) -> None:
    """F16: `unpair ORGAN WHO.ORGAN [contested]`. The released organ's owner answers."""
    table.detail(Ask.PAIRING_ORGAN)
    for organ in scene.organs:
        present_organ(table, who, organ, rate_unpair_organ(scene, who, organ))
    organ = scene.organs[table.choose()]
    table.detail(Ask.RELEASED)
    for target in scene.organs:
        present(table, target.number, rate_unpair_target(scene, who, organ, target), target.path, target=target)
    target = scene.organs[table.choose()]
    gentle = bot.unpair_appeal(scene, who, organ, target, False)
    contested = is_contested(table, scene, who, gentle, rate_contested_unpair(scene, who, organ, target), Try.UNPAIR)
    act = organ.act if organ.target == target.number else target.act
    if succeeds(table, scene, Maneuver(who, Verb.UNPAIR, organ, act, target, contested)):
        separate(table, scene, organ, target)
