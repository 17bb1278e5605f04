"""The command `use`, for a special feature that is chosen."""

from turnwright.engine import Table
from turnwright.engine.effects import Aim, Effect
from turnwright.rulesets.flowerbound import bot
from turnwright.rulesets.flowerbound.actions import attempt
from turnwright.rulesets.flowerbound.footing import pool, price
from turnwright.rulesets.flowerbound.ratings import barred, present
from turnwright.rulesets.flowerbound.state import Partner, Scene, Try, When
from turnwright.rulesets.flowerbound.stats import EFFECTS
from turnwright.rulesets.flowerbound.wording import Ask, Bar


def cost_of(feature: Effect) -> int:
    """Free, unless the sheet gives a cost."""
    return max(feature.cost, 0)


def may_aim(scene: Scene, who: Partner, feature: Effect, other: Partner) -> bool:
    """A scene has no sides, so a feature for a foe is for anyone else."""
    if feature.aim == Aim.FOE:
        return other is not who and not other.away and EFFECTS.is_ready(scene, who, feature, other)
    return EFFECTS.may_aim(scene, who, feature, other)


def rate_feature_on(scene: Scene, who: Partner, feature: Effect, other: Partner) -> int:
    if not may_aim(scene, who, feature, other):
        return barred(Bar.NOT_READY)
    if cost_of(feature) > pool(scene, who):
        return barred(Bar.STAMINA)
    return bot.feature_appeal(scene, who, feature, other, cost_of(feature))


def rate_feature(scene: Scene, who: Partner, feature: Effect) -> int:
    if feature.when != When.USE or feature.barred:
        return barred(Bar.ABSENT)
    return max(rate_feature_on(scene, who, feature, other) for other in scene.characters)


def rate_features(scene: Scene, who: Partner) -> int:
    return max((rate_feature(scene, who, feature) for feature in who.effects), default=barred(Bar.ABSENT))


def use(table: Table, scene: Scene, who: Partner) -> None:
    """F3, F11: `use FEATURE [WHO]` is an action like any other."""
    table.detail(Ask.FEATURE)
    for number, feature in enumerate(who.effects):
        rating, cost = rate_feature(scene, who, feature), price(scene, who, cost_of(feature))
        present(table, number, rating, feature.name, "{cost:?{cost} Stamina|free}", cost=cost, feature=feature)
    feature, other = who.effects[table.choose()], who
    if feature.aim != Aim.NONE:
        table.detail(Ask.WHOM)
        for other in scene.characters:
            present(table, other.index, rate_feature_on(scene, who, feature, other), other.name)
        other = scene.characters[table.choose()]
    scene.note_try(Try.FEATURE)
    if attempt(table, scene, who, cost_of(feature)):
        EFFECTS.fire(table, scene, who, feature, other)
