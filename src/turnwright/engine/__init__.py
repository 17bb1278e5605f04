"""The engine. A ruleset needs only the names here, and `turnwright.engine.effects` for sheet-defined effects."""

from turnwright.engine.amounts import Amount, DiceText, amount_of
from turnwright.engine.errors import Refusal, nearest
from turnwright.engine.limits import MAX_NUMBER, Count, Name, Positive, Prose, Signed
from turnwright.engine.ruleset import DicePowers, Goal, Interview, Ruleset, register
from turnwright.engine.sheet import AdultSheet, CharacterSheet, Part, Sheet, Themes
from turnwright.engine.starters import StarterSet
from turnwright.engine.state import (
    ENDED,
    FIRST_TACTIC,
    NOBODY,
    ONGOING,
    TIMEOUT,
    Character,
    Options,
    Order,
    State,
    Themed,
)
from turnwright.engine.table import LAPSED, NEVER, OMITTED, Table
from turnwright.engine.typed import fold
from turnwright.engine.values import Show, Value
from turnwright.engine.words import (
    Command,
    Commands,
    Event,
    Events,
    Level,
    Origin,
    Purpose,
    Purposes,
    Question,
    Questions,
    Word,
)

__all__ = [
    "ENDED", "FIRST_TACTIC", "LAPSED", "MAX_NUMBER", "NEVER", "NOBODY", "OMITTED", "ONGOING", "TIMEOUT", "AdultSheet",
    "Amount", "Character", "CharacterSheet", "Command", "Commands", "Count", "DicePowers", "DiceText", "Event",
    "Events", "Goal", "Interview", "Level", "Name", "Options", "Order", "Origin", "Part", "Positive", "Prose",
    "Purpose", "Purposes", "Question", "Questions", "Refusal", "Ruleset", "Sheet", "Show", "Signed", "StarterSet", "State", "Table",
    "Themed", "Themes", "Value", "Word", "amount_of", "fold", "nearest", "register",
]  # fmt: skip
