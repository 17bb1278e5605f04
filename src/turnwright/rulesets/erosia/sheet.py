"""A scene's scenario file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from turnwright.engine import (
    NOBODY,
    AdultSheet,
    Count,
    DiceText,
    Name,
    Part,
    Positive,
    Refusal,
    Sheet,
    Signed,
    StarterSet,
    Themes,
    amount_of,
    fold,
    nearest,
)
from turnwright.engine.effects import EffectSheet
from turnwright.rulesets.erosia.creature import Attack, Creature, Tie
from turnwright.rulesets.erosia.features import VOCABULARY
from turnwright.rulesets.erosia.state import NO_CLIMAX, ClimaxEffect, DesireEffect, Scene, SceneOptions, unsigned
from turnwright.rulesets.erosia.terms import Ability, Alternative, ClimaxKind, Condition, Kind, Save, When

MAX_LISTED = 200
Dice = Annotated[DiceText, AfterValidator(unsigned)]
STARTERS = StarterSet(Path(__file__).with_name("starter.toml"))


class DesireEffectSheet(Part):
    name: Name
    themes: Themes = Field(default=[])
    source: Name | None = None
    kind: Kind | None = None
    range: Name | None = None
    dc: Count | None = None
    ability: Ability = Ability.CHA
    save: Save = Save.EITHER
    arousal: Count = 1
    arousal_on_success: Count = 0
    damage: Dice = "0"
    condition: Condition = Condition.NONE
    push: Count = 0
    classic: Alternative = Alternative.DISADVANTAGE
    amount: Dice = "0"
    climax: Name | None = None
    can_leave: bool = True
    ongoing: bool = False
    aura: bool = False
    hidden: bool = False
    ignores_limit: bool = False
    ends_encounter: bool = False


class ClimaxEffectSheet(Part):
    name: Name
    themes: Themes = Field(default=[])
    kind: ClimaxKind = ClimaxKind.GENERAL
    damage: Dice = "0"
    healing: Dice = "0"
    temp_hp: Dice = "0"
    condition: Condition = Condition.NONE
    arousal: Count = 0


class AttackSheet(Part):
    name: Name
    bonus: Signed = 0
    damage: Dice


class CreatureSheet(AdultSheet):
    side: Name = "party"
    npc: bool = False
    level: Positive = 1
    proficiency: Count | None = None
    strength: Positive = Field(default=10, alias="str")
    dexterity: Positive = Field(default=10, alias="dex")
    constitution: Positive = Field(default=10, alias="con")
    intelligence: Positive = Field(default=10, alias="int")
    wisdom: Positive = Field(default=10, alias="wis")
    charisma: Positive = Field(default=10, alias="cha")
    saves: list[Ability] = Field(default=[], max_length=len(Ability))
    hp: Count = 10
    max_hp: Positive | None = None
    ac: Count = 10
    speed: Count = 30
    legendary: bool = False
    max_libido: Count | None = None
    climax: Name | None = None
    attacks: list[AttackSheet] = Field(default=[], max_length=MAX_LISTED)
    features: list[EffectSheet] = Field(default=[], max_length=MAX_LISTED)
    track_name: Name | None = None
    concentrating: bool = False


class SceneSheet(Sheet[CreatureSheet, SceneOptions]):
    effects: list[Annotated[DesireEffectSheet, STARTERS.pick("effects")]] = Field(default=[], max_length=MAX_LISTED)
    climax_effects: list[Annotated[ClimaxEffectSheet, STARTERS.pick("climax_effects")]] = Field(
        default=[], max_length=MAX_LISTED
    )


def build(sheet: SceneSheet) -> Scene:
    sides: dict[str, str] = {}
    for one in sheet.characters:
        if fold(one.side) in ("ended", "timeout"):
            raise Refusal(f"{one.name}.side: {one.side} is kept for an outcome (E30).")
        sides.setdefault(fold(one.side), one.side)
    creatures = [_creature(sheet, one, sides) for one in sheet.characters]
    VOCABULARY.equip(creatures, [[(feature, When.ALWAYS) for feature in one.features] for one in sheet.characters])
    return Scene(
        options=sheet.options,
        characters=creatures,
        effects=[_effect(sheet, one, tie, creatures) for tie, one in enumerate(sheet.effects, 1)],
        climax_effects=[_climax_effect(one) for one in sheet.climax_effects],
    )


def check(scene: Scene) -> None:
    effects: list[DesireEffect | ClimaxEffect] = [*scene.effects, *scene.climax_effects]
    for effect in effects:
        if effect.condition > Condition.CHARMED:
            raise Refusal(f"{effect.name}.condition: {effect.condition.word} can only be a `classic` result (E28).")


def proficiency_at(level: int) -> int:
    """E26: 2 at level 1, and 1 more every four levels."""
    return 2 + (level - 1) // 4


def _creature(sheet: SceneSheet, one: CreatureSheet, sides: dict[str, str]) -> Creature:
    max_hp = one.max_hp or max(one.hp, 1)
    if one.hp > max_hp and "hp" in one.model_fields_set:
        raise Refusal(f"{one.name}.hp must be from 0 to {max_hp:,}, which is their max_hp, not {one.hp:,}.")
    for key, named in (("attacks", one.attacks), ("features", one.features)):
        names = [fold(item.name) for item in named]
        if twice := [name for name in names if names.count(name) > 1]:
            raise Refusal(f"{one.name}.{key}: the name {twice[0]} is used twice.")
    who = Creature(
        name=one.name,
        side=sides[fold(one.side)],
        team=list(sides).index(fold(one.side)),
        npc=one.npc,
        scores=[one.strength, one.dexterity, one.constitution, one.intelligence, one.wisdom, one.charisma],
        saves=sum(1 << ability for ability in set(one.saves)),
        proficiency=proficiency_at(one.level) if one.proficiency is None else one.proficiency,
        hp=min(one.hp, max_hp),
        max_hp=max_hp,
        ac=one.ac,
        speed=one.speed,
        attacks=[Attack(name=it.name, bonus=it.bonus, damage=amount_of(it.damage)) for it in one.attacks],
        concentrating=one.concentrating,
        legendary=one.legendary,
        climax=_climax_named(sheet, one.name, one.climax),
        track_name=one.track_name or "",
        ties=[Tie() for _ in range(len(sheet.effects) + 1)],
    )
    who.libido = who.max_libido = who.house_libido if one.max_libido is None else one.max_libido
    return who


def _effect(sheet: SceneSheet, one: DesireEffectSheet, tie: int, creatures: list[Creature]) -> DesireEffect:
    source = _index(f"{one.name}.source", one.source, sheet.characters, "character") if one.source else NOBODY
    kind = one.kind if one.kind is not None else Kind.ENVIRONMENT if source == NOBODY else Kind.ABILITY
    if kind == Kind.INTIMACY and (source == NOBODY or one.aura):
        raise Refusal(f"{one.name}: an intimacy effect comes only by `use`, so it has a source and is no aura (E10).")
    if source == NOBODY and one.dc is None:
        raise Refusal(f"{one.name}.dc is required, because the effect has no source (E12).")
    worked_out = {"house", "themes", "source", "kind", "range", "dc", "damage", "amount", "climax"}
    return DesireEffect(
        **{key: value for key, value in one if key not in worked_out},
        themes=_themes(one, kind.word, one.condition) + (one.classic.word,) * (one.classic == Alternative.CHARMED),
        tie=tie,
        source=source,
        kind=kind,
        range=f"{one.range} feet" if one.range and one.range.isdigit() else one.range or "",
        dc=creatures[source].own_dc(one.ability) if one.dc is None else one.dc,
        stated=one.dc is not None,
        damage=amount_of(one.damage),
        amount=amount_of(one.amount),
        climax=_climax_named(sheet, one.name, one.climax),
    )


def _climax_effect(one: ClimaxEffectSheet) -> ClimaxEffect:
    return ClimaxEffect(
        name=one.name,
        themes=_themes(one, "climax", one.condition),
        kind=one.kind,
        damage=amount_of(one.damage),
        healing=amount_of(one.healing),
        temp_hp=amount_of(one.temp_hp),
        condition=one.condition,
        arousal=one.arousal,
    )


def _themes(one: DesireEffectSheet | ClimaxEffectSheet, kind: str, condition: Condition) -> tuple[str, ...]:
    """E2: a Line or a Boundary may also name an effect, its kind or its condition."""
    return (*one.themes, one.name, kind, *([condition.word] if condition else []))


def _climax_named(sheet: SceneSheet, owner: str, name: str | None) -> int:
    return _index(f"{owner}.climax", name, sheet.climax_effects, "Climax Effect") if name else NO_CLIMAX


def _index(
    path: str, name: str, listed: Sequence[CreatureSheet | DesireEffectSheet | ClimaxEffectSheet], noun: str
) -> int:
    for index, one in enumerate(listed):
        if fold(one.name) == fold(name):
            return index
    raise Refusal(f"{path}: there is no {noun} called {name}.{nearest(name, (one.name for one in listed))}")
