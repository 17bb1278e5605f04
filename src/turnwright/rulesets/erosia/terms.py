"""The game's own words, as sheets and commands spell them."""

from turnwright.engine import Word


class Mode(Word):
    """E5: the levels of play, from the lowest."""

    CLASSIC = 0
    VEILED = 1
    UNVEILED = 2


class Desire(Word):
    COMPOSED = 0
    STIRRED = 1


class Title(Word):
    """A term that the log capitalises. Being a Word lets the table's labels reach it."""

    @property
    def word(self) -> str:
        return self.name.title()


class Reached(Title):
    """E7: where a step in Veiled play can lead."""

    STIRRED = 1
    OVERWHELMED = 2


class Stage(Title):
    """E15: the stage at each point of Arousal."""

    COMPOSED = 0
    STIRRED = 1
    FLUSHED = 2
    DISTRACTED = 3
    INTENSIFIED = 4
    OVERWHELMING = 5
    CLIMAX = 6


class Track(Title):
    """E25: the track's usual name."""

    AROUSAL = 0


class Ability(Word):
    STR = 0
    DEX = 1
    CON = 2
    INT = 3
    WIS = 4
    CHA = 5

    @property
    def title(self) -> str:
        return ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")[self]


class Save(Word):
    EITHER = -1
    CON = int(Ability.CON)
    WIS = int(Ability.WIS)


class Aim(Word):
    """What a check is for."""

    CONCEAL = 0
    SOCIAL = 1


class Condition(Word):
    """E28's, as far as CHARMED, and then those that only E6 gives."""

    NONE = 0
    POISONED = 1
    FRIGHTENED = 2
    BLINDED = 3
    PRONE = 4
    RESTRAINED = 5
    STUNNED = 6
    GRAPPLED = 7
    INCAPACITATED = 8
    CHARMED = 9
    NO_REACTIONS = 10
    SLOWED = 11
    DISADVANTAGE = 12
    SOCIAL_ADVANTAGE = 13


class Life(Word):
    """E27. A stable creature is still unconscious."""

    CONSCIOUS = 0
    UNCONSCIOUS = 1
    STABLE = 2
    DEAD = 3


class Alternative(Word):
    """E6. Those that are conditions share the condition's number."""

    TEMP_HP = 0
    PSYCHIC = 1
    CHARMED = int(Condition.CHARMED)
    NO_REACTIONS = int(Condition.NO_REACTIONS)
    SLOWED = int(Condition.SLOWED)
    DISADVANTAGE = int(Condition.DISADVANTAGE)
    SOCIAL_ADVANTAGE = int(Condition.SOCIAL_ADVANTAGE)


class Kind(Word):
    SPELL = 0
    ABILITY = 1
    ACTION = 2
    RITUAL = 3
    ENVIRONMENT = 4
    INTIMACY = 5
    FEATURE = 6
    DIVINE = 7


class ClimaxKind(Word):
    PERSONAL = 0
    CLASS = 1
    DEITY = 2
    MONSTER = 3
    ENVIRONMENT = 4
    RITUAL = 5
    GENERAL = 6


class Intensity(Word):
    """E12: an improvised effect. Each one's number is its DC."""

    PLAYFUL = 10
    NOTICEABLE = 12
    POTENT = 14
    OVERWHELMING = 16
    DIVINE = 18


class Rest(Word):
    SHORT = 0
    LONG = 1


class Theme(Word):
    INTIMACY = 0
    CLIMAX = 1


class When(Word):
    """What sets a feature off."""

    ALWAYS = 0
    REACTION = 1
    START = 2
    TURN_START = 3
    TURN_END = 4
    RESISTED = 5
    FAILED = 6
    PREVAILED = 7
    ENTERED = 8
    STIRRED = 9
    OVERWHELMED = 10
    CLIMAX = 11
    OTHER_CLIMAX = 12
    DEPLETED = 13
    HIT = 14
    STRUCK = 15
    SHORT_REST = 16
    LONG_REST = 17


class Stat(Word):
    """What a feature can read or change. Abilities keep their order, and conditions their numbers."""

    AROUSAL = 0
    POISONED = int(Condition.POISONED)
    FRIGHTENED = int(Condition.FRIGHTENED)
    BLINDED = int(Condition.BLINDED)
    PRONE = int(Condition.PRONE)
    RESTRAINED = int(Condition.RESTRAINED)
    STUNNED = int(Condition.STUNNED)
    GRAPPLED = int(Condition.GRAPPLED)
    INCAPACITATED = int(Condition.INCAPACITATED)
    CHARMED = int(Condition.CHARMED)
    NO_REACTIONS = int(Condition.NO_REACTIONS)
    SLOWED = int(Condition.SLOWED)
    DISADVANTAGE = int(Condition.DISADVANTAGE)
    SOCIAL_ADVANTAGE = int(Condition.SOCIAL_ADVANTAGE)
    LIBIDO = 14
    HP = 15
    TEMP_HP = 16
    EXHAUSTION = 17
    HELD = 18
    EVADE = 19

    STIRRED = 20
    DEPLETED = 21
    CONCENTRATING = 22
    STR = 23
    DEX = 24
    CON = 25
    INT = 26
    WIS = 27
    CHA = 28

    ATTACK = 29
    DAMAGE = 30
    AC = 31
    CHECK = 32
    SAVE = 33
    EROSAVE = 34
    ADVANTAGE = 35
    GAIN = 36
    POISE = 37
    PINNING = 38
    FREE_LEAVE = 39
    ANY_SAVE = 40
    CHA_SAVE = 41
    DEEPENING = 42
    PULSING = 43
    IGNORES_LIMIT = 44
    LIBIDO_COST = 45
    RESIDUE = 46
