"""A hunt's scenario file."""

from turnwright.engine import CharacterSheet, Count, Name, Part, Sheet
from turnwright.rulesets.hunt.state import Creature, Hunt, HuntOptions, Sailor


class PoolsSheet(Part):
    maneuver: Count
    power: Count


class CreatureSheet(Part):
    name: Name
    speed: Count
    danger: Count


class SailorSheet(CharacterSheet):
    health: Count
    harpoon: bool = False
    harpooner: bool = False


class HuntSheet(Sheet[SailorSheet, HuntOptions]):
    hunt: PoolsSheet
    creature: CreatureSheet


def build(sheet: HuntSheet) -> Hunt:
    """H1: the two pools open."""
    creature, maneuver = sheet.creature, sheet.hunt.maneuver
    power = sheet.hunt.power + sum(sailor.harpoon for sailor in sheet.characters)
    return Hunt(
        options=sheet.options,
        characters=[
            Sailor(name=s.name, health=s.health, full_health=s.health, harpoon=s.harpoon, harpooner=s.harpooner)
            for s in sheet.characters
        ],
        creature=Creature(
            name=creature.name, speed=creature.speed, danger=creature.danger, full_danger=creature.danger
        ),
        maneuver_energy=maneuver,
        power_energy=power,
        full_maneuver=maneuver,
        full_power=power,
    )
