"""A battle's scenario file."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from turnwright.engine import AdultSheet, Count, Name, Part, Positive, Refusal, Sheet, Signed, StarterSet, fold
from turnwright.engine.effects import EffectSheet
from turnwright.engine.effects.state import UNLIMITED
from turnwright.rulesets.peril.state import FOES, HEROES, ZONES, Battle, Fighter, PerilOptions, Role, When, Zone
from turnwright.rulesets.peril.traits import VOCABULARY

ALLOWANCES = {Role.HERO: 2, Role.COMMON: 2, Role.HENCHMAN: 3, Role.BOSS: 3, Role.RAID: 4}  # P7
STARTERS = StarterSet(Path(__file__).with_name("starter.toml"))


class WeaponSheet(Part):
    name: Name
    to_hit: Signed = 0
    damage: Signed = 0


Weapon = Annotated[WeaponSheet | None, STARTERS.pick("weapons")]
Trait = Annotated[EffectSheet, STARTERS.pick("traits")]
Special = Annotated[EffectSheet | None, STARTERS.pick("specials")]
Action = Annotated[EffectSheet, STARTERS.pick("actions")]
PanicColumn = Annotated[list[Count], Field(min_length=10, max_length=10)]


class FighterSheet(AdultSheet):
    role: Role
    reflex: Count
    fortitude: Count
    willpower: Count
    hp: Count
    max_hp: Positive | None = Field(default=None, description="By default its hp")
    ap: Count | None = Field(default=None, description="The allowance a turn; by default that of its role")
    weapon: Weapon = None
    traits: list[Trait] = Field(default=[], max_length=50)
    special: Special = None
    actions: list[Action] = Field(default=[], max_length=50)
    armor: Count = Field(default=0, description="Foes only")
    stamina: Count = Field(default=1, description="Foes only")
    zones: list[Zone] = Field(default=list(ZONES), min_length=1, description="Heroes only: those open to P13")
    fertile: bool = Field(default=False, description="Heroes only")

    @model_validator(mode="after")
    def _fits_its_role(self) -> Self:
        others, keys = ("foes", ("armor", "stamina")) if self.role == Role.HERO else ("heroes", ("zones", "fertile"))
        for key in keys:
            if key in self.model_fields_set and getattr(self, key) != type(self).model_fields[key].default:
                raise ValueError(f"only {others} have the key {key}.")
        if Zone.NONE in self.zones:
            raise ValueError("none is not a zone. To play with no zones, draw a Line on the theme sexual.")
        return self

    def effects(self) -> list[tuple[EffectSheet, When]]:
        """Each with the trigger that it has unless it names another."""
        special = [(self.special, When.SPECIAL)] if self.special else []
        return [*((one, When.ALWAYS) for one in self.traits), *special, *((one, When.ACTION) for one in self.actions)]


class PanicSheet(Part):
    """P15: turns of each condition, for results 1 to 10."""

    dazed: PanicColumn = Field(default_factory=lambda: list(STARTERS.kinds["panic"]["dazed"]))
    disarmed: PanicColumn = Field(default_factory=lambda: list(STARTERS.kinds["panic"]["disarmed"]))


class PerilSheet(Sheet[FighterSheet, PerilOptions]):
    panic: PanicSheet = Field(default_factory=PanicSheet)


def build(sheet: PerilSheet) -> Battle:
    fighters = [_fighter(one) for one in sheet.characters]
    VOCABULARY.equip(fighters, [one.effects() for one in sheet.characters])
    for fighter in fighters:
        _check_choices(fighter)
    return Battle(
        options=sheet.options,
        characters=fighters,
        heroes=[index for index, one in enumerate(fighters) if one.hero],
        foes=[index for index, one in enumerate(fighters) if one.foe],
        panic_dazed=sheet.panic.dazed,
        panic_disarmed=sheet.panic.disarmed,
    )


def _fighter(sheet: FighterSheet) -> Fighter:
    hero, weapon = sheet.role == Role.HERO, sheet.weapon
    return Fighter(
        name=sheet.name,
        side="heroes" if hero else "foes",
        team=HEROES if hero else FOES,
        npc=not hero,
        role=sheet.role,
        reflex=sheet.reflex,
        fortitude=sheet.fortitude,
        willpower=sheet.willpower,
        hp=sheet.hp,
        max_hp=sheet.max_hp or max(sheet.hp, 1),
        allowance=ALLOWANCES[sheet.role] if sheet.ap is None else sheet.ap,
        armor=sheet.armor,
        stamina=sheet.stamina,
        weapon=weapon.name if weapon else "",
        armed=weapon is not None,
        to_hit=weapon.to_hit if weapon else 0,
        damage=weapon.damage if weapon else 0,
        zones=sum(1 << zone for zone in set(sheet.zones)),
        fertile=sheet.fertile,
    )


def _check_choices(fighter: Fighter) -> None:
    """P29: a command must name one effect, and a turn must come to an end."""
    specials = [effect for effect in fighter.effects if effect.when == When.SPECIAL]
    actions = [effect for effect in fighter.effects if effect.when == When.ACTION]
    if len(specials) > 1:
        raise Refusal(f"{fighter.name} can have only one special. List the others under actions.")
    if len({fold(action.name) for action in actions}) < len(actions):
        raise Refusal(f"{fighter.name} has two actions with the same name.")
    for effect in specials + actions:
        if effect.cost == 0 and effect.uses == UNLIMITED:
            raise Refusal(f"{fighter.name}: {effect.name}: what costs no AP needs a limit, such as uses = 1.")
