"""A scene's scenario file."""

from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from turnwright.engine import CharacterSheet, Count, Name, Part, Prose, Sheet, Signed, fold
from turnwright.rulesets.danmaku.flowers import RACE_SKILLS, SAMPLES, SKILL_SETS, Flower, Race, Scores, SkillSet
from turnwright.rulesets.danmaku.state import (
    FORMULA,
    MAX_POWER,
    BulletFrom,
    Duelist,
    Scene,
    SceneOptions,
    Skill,
    SpellCard,
)

MAX_SKILL_DICE = 100
MAX_ENTRIES = 100  # skills, and spell cards, on one character's sheet


class SkillSheet(Part):
    name: Name
    level: Count = 1
    bonus: Signed = Field(default=0, description="Added to the result")
    dice: Annotated[Count, Field(le=MAX_SKILL_DICE, description="Extra d6; the two highest count")] = 0
    against: Signed = Field(default=0, description="Taken off the opponent's result")


class SpellCardSheet(Part):
    name: Name
    power: Annotated[Count, Field(le=MAX_POWER, description="Extra d6; the two highest count")] = 0
    spread: bool = Field(default=False, description="It attacks every opponent")
    used: bool = Field(default=False, description="It is spent already, for a scene that opens in mid-fight")


class DuelistSheet(CharacterSheet):
    side: Name
    npc: bool = False
    flower: Flower
    race: Race | None = None
    strength: Count | None = None
    insight: Count | None = None
    intelligence: Count | None = None
    charisma: Count | None = None
    bullet_from: BulletFrom = BulletFrom.HIGHEST
    speed: Count = 2
    skill_set: SkillSet | None = None
    weapon: Prose = ""
    equipment: Prose = ""
    experience: Count = 10
    lives: Count = 3
    tension: Count = 0
    skills: list[SkillSheet] = Field(default=[], max_length=MAX_ENTRIES)
    spell_cards: list[SpellCardSheet] = Field(default=[], max_length=MAX_ENTRIES)

    @property
    def own_scores(self) -> dict[str, int]:
        return {name: score for name in Scores._fields if (score := getattr(self, name)) is not None}

    @field_validator("side")
    @classmethod
    def _differs_from_other_outcomes(cls, side: str) -> str:
        if fold(side) in ("ended", "timeout"):
            raise ValueError(f"a side's name is its outcome, and {side} is an outcome already.")
        return side

    @field_validator("skills", "spell_cards")
    @classmethod
    def _names_differ(cls, entries: list[SkillSheet | SpellCardSheet]) -> list[SkillSheet | SpellCardSheet]:
        names = [fold(entry.name) for entry in entries]
        for entry in entries:
            if names.count(fold(entry.name)) > 1:
                raise ValueError(f"the name {entry.name} is used twice.")
        return entries

    @model_validator(mode="after")
    def _another_race_has_its_scores(self) -> Self:
        """D5: a sample's scores cannot be split into its flower's and its race's."""
        printed = SAMPLES[self.flower].race
        missing = [name for name in Scores._fields if name not in self.own_scores]
        if self.race not in (None, printed) and missing:
            raise ValueError(
                f"the {self.flower.word} sample's race is {printed.word}, and another race needs all four scores. "
                f"Give {', '.join(missing)} (D5)."
            )
        return self


class SceneSheet(Sheet[DuelistSheet, SceneOptions]):
    pass


def build(sheet: SceneSheet) -> Scene:
    teams: dict[str, tuple[int, str]] = {}  # a side keeps its first spelling
    characters = [
        make_duelist(written, *teams.setdefault(fold(written.side), (len(teams), written.side)))
        for written in sheet.characters
    ]
    return Scene(options=sheet.options, characters=characters)


def make_duelist(written: DuelistSheet, team: int, side: str) -> Duelist:
    """D2, D5: the flower's sample fills in what the sheet leaves out."""
    sample = SAMPLES[written.flower]
    race = sample.race if written.race is None else written.race
    scores = sample.scores._replace(**written.own_scores)
    return Duelist(
        name=written.name,
        side=side,
        team=team,
        npc=written.npc,
        flower=written.flower,
        race=race,
        strength=scores.strength,
        insight=scores.insight,
        intelligence=scores.intelligence,
        charisma=scores.charisma,
        bullet_from=written.bullet_from,
        printed_dodge=FORMULA if written.own_scores else sample.dodge,
        speed=written.speed,
        experience=written.experience,
        lives=written.lives,
        full_lives=written.lives,
        tension=written.tension,
        weapon=written.weapon,
        equipment=written.equipment,
        skills=gather_skills(written, race),
        spell_cards=[SpellCard(**card.model_dump()) for card in written.spell_cards],
    )


def gather_skills(written: DuelistSheet, race: Race) -> list[Skill]:
    """D5, D6: the flower's skill, the race's and the set's. An entry on the sheet replaces one of the same name."""
    levels = {SAMPLES[written.flower].skill: 1, RACE_SKILLS[race]: 1}
    if written.skill_set is not None:
        levels |= SKILL_SETS[written.skill_set]
    skills = [Skill(name=name, level=level) for name, level in levels.items()]
    skills += [Skill(**entry.model_dump()) for entry in written.skills]
    return list({fold(skill.name): skill for skill in skills}.values())
