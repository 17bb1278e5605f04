"""What the book prints for making a character: flowers, races, the eight samples and the eight skill sets."""

from typing import NamedTuple, Self

from turnwright.engine import Word, fold


class Flower(Word):
    """D2: the main style."""

    ROSE = 0
    PEACH = 1
    LILY = 2
    PEONY = 3
    SUNFLOWER = 4
    CLOVER = 5
    IRIS = 6
    FORGET_ME_NOT = 7

    @property
    def word(self) -> str:
        return super().word.replace("_", "-")


class Race(Word):
    """D2: the sub style."""

    YOUKAI = 0
    GHOST = 1
    DEMON = 2
    FAIRY = 3
    HUMAN = 4


class SkillSet(Word):
    NINE = 0
    INNOCENT = 1
    CAPTIVATING = 2
    SERVANT = 3
    GENIUS = 4
    REFLECTION = 5
    DIGNIFIED = 6
    ENDURING = 7

    @classmethod
    def named(cls, text: object) -> Self:
        """The book writes the first set's name as ⑨, which folds to 9."""
        return super().named("nine" if fold(str(text)) == "9" else text)


class Scores(NamedTuple):
    strength: int
    insight: int
    intelligence: int
    charisma: int


class Sample(NamedTuple):
    """D5: a printed character. Its Bullet is always its highest score, so D4 gives that."""

    race: Race
    scores: Scores
    dodge: int
    skill: str
    meaning: str


SAMPLES = {
    Flower.ROSE: Sample(Race.FAIRY, Scores(6, 8, 3, 1), 9, "Victory goes to the swiftest!", "passion"),
    Flower.PEACH: Sample(Race.YOUKAI, Scores(7, 5, 3, 3), 8, "Wish", "charming"),
    Flower.LILY: Sample(Race.HUMAN, Scores(3, 7, 4, 4), 7, "Echo Mastery", "elegance"),
    Flower.PEONY: Sample(Race.DEMON, Scores(4, 1, 5, 8), 5, "Karma", "graceful king"),
    Flower.SUNFLOWER: Sample(Race.YOUKAI, Scores(3, 4, 7, 4), 8, "Longing", "yearning"),
    Flower.CLOVER: Sample(Race.YOUKAI, Scores(2, 5, 4, 7), 6, "Orator", "influence"),
    Flower.IRIS: Sample(Race.YOUKAI, Scores(3, 2, 8, 5), 6, "Saw [Something]", "good news"),
    Flower.FORGET_ME_NOT: Sample(Race.GHOST, Scores(9, 3, 3, 3), 8, "Encyclopedic Knowledge", "forget me not"),
}

RACE_SKILLS = {
    Race.YOUKAI: "Vainglory",
    Race.GHOST: "Phantom",
    Race.DEMON: "Immortality",
    Race.FAIRY: "Hardheaded",
    Race.HUMAN: "Old Blood",
}

# D6: each skill's name and level.
SKILL_SETS = {
    SkillSet.NINE: {"Persistence": 1, "Don Quixote": 1, "Talent": 1, "Courage": 1, "Girl's Heart & Autumn Sky": 1},
    SkillSet.INNOCENT: {"Trust": 1, "Happiness": 1, "Innocent": 1, "Meddlesome": 2},
    SkillSet.CAPTIVATING: {"Technique": 1, "Purity": 1, "Snob": 1, "Fascination": 2, "Only look at me": 1},
    SkillSet.SERVANT: {"Pride": 1, "Hospitality": 1, "Loyalty": 1, "Keep the hope": 2, "Unchanging love": 1},
    SkillSet.GENIUS: {"Talent": 1, "Good Fortune": 1, "Meddlesome": 1, "Meditation": 1},
    SkillSet.REFLECTION: {"Look away": 1, "Whisper": 1, "Reflection": 2, "Don't touch me": 1},
    SkillSet.DIGNIFIED: {"Pride": 1, "Majesty": 1, "Noble Purpose": 1, "Stern": 2},
    SkillSet.ENDURING: {"Ordinary": 1, "Poison": 1, "Enduring": 1, "Ink Spray": 2, "Persistence": 1},
}
