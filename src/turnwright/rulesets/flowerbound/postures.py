"""The commands `occupy` and `free`."""

from turnwright.engine import Table
from turnwright.rulesets.flowerbound import bot
from turnwright.rulesets.flowerbound.actions import attempt
from turnwright.rulesets.flowerbound.footing import bears_weight, has_footing, is_unsteady
from turnwright.rulesets.flowerbound.ratings import barred, present, present_organ
from turnwright.rulesets.flowerbound.state import Organ, Partner, Posture, Scene, Try
from turnwright.rulesets.flowerbound.wording import Ask, Bar, Said

POSTURES = (Posture.SURFACE, Posture.PARTNER)


def rate_posture(scene: Scene, who: Partner, organ: Organ, posture: int) -> int:
    """F18: it must change something, and leave an occupied support."""
    if organ.barred:
        return barred(Bar.ABSENT)
    if organ.toy:
        return barred(Bar.TOY)
    if organ.occupied == posture:
        return barred(Bar.UNCHANGED)
    if not (bears_weight(organ, posture) or has_footing(scene, who, organ.number)):
        return barred(Bar.LAST_SUPPORT)
    return bot.posture_appeal(scene, who, organ, posture)


def rate_organ(scene: Scene, who: Partner, organ: Organ, freeing: bool) -> int:
    if freeing:
        return rate_posture(scene, who, organ, Posture.NONE)
    return max(rate_posture(scene, who, organ, posture) for posture in POSTURES)


def rate_change(scene: Scene, who: Partner, freeing: bool) -> int:
    return max(
        (rate_organ(scene, who, scene.organs[number], freeing) for number in who.organs), default=barred(Bar.UNCHANGED)
    )


def choose_organ(table: Table, scene: Scene, who: Partner, freeing: bool) -> Organ:
    table.detail(Ask.POSTURE_ORGAN)
    for number in who.organs:
        present_organ(table, who, scene.organs[number], rate_organ(scene, who, scene.organs[number], freeing))
    return scene.organs[table.choose()]


def occupy(table: Table, scene: Scene, who: Partner) -> None:
    """F18: `occupy ORGAN surface|partner` costs nothing, asks no one and leaves pairings alone."""
    organ = choose_organ(table, scene, who, False)
    table.detail(Ask.POSTURE)
    for posture in POSTURES:
        present(table, posture, rate_posture(scene, who, organ, posture))
    posture = Posture(table.choose())
    scene.note_try(Try.OCCUPY)
    if attempt(table, scene, who, 0):
        organ.occupied = posture
        table.emit(Said.OCCUPIED, who=who, organ=organ, unsteady=is_unsteady(scene, who))


def free(table: Table, scene: Scene, who: Partner) -> None:
    """F18: `free ORGAN`."""
    organ = choose_organ(table, scene, who, True)
    scene.note_try(Try.FREE)
    if attempt(table, scene, who, 0):
        organ.occupied = Posture.NONE
        table.emit(Said.FREED, who=who, organ=organ, unsteady=is_unsteady(scene, who))
