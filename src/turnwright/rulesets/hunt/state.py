"""What a hunt keeps track of."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from turnwright.engine import Character, Options, Show, State, Value, Word


class Outcome(Word):
    VICTORY = 0
    DEFEAT = 1
    FLED = 2


class Phase(Word):
    DRAW = 0
    ORDERING = 1
    TURNS = 2


@dataclass(slots=True, kw_only=True)
class HuntOptions(Options):
    long_turns: Annotated[bool, Field(description="A turn goes on until the sailor skips")] = False
    harpooners_only: Annotated[bool, Field(description="Only harpooners may attack")] = False


@dataclass(slots=True, kw_only=True)
class Sailor(Character):
    VALUES = (
        Value("health", show=Show.ALWAYS, meter="full_health", carry=True),
        Value("harpoon", show=Show.SET),
        Value("harpooner", show=Show.SET),
    )

    health: int
    full_health: int
    harpoon: bool
    harpooner: bool


@dataclass(slots=True, kw_only=True)
class Creature:
    VALUES = (Value("speed", show=Show.ALWAYS), Value("danger", show=Show.ALWAYS, meter="full_danger"))

    name: str
    speed: int
    danger: int
    full_danger: int


@dataclass(slots=True, kw_only=True)
class Hunt(State[Sailor, HuntOptions]):
    VALUES = (
        Value("hunt.maneuver_energy", show=Show.ALWAYS, meter="full_maneuver"),
        Value("hunt.power_energy", show=Show.ALWAYS, meter="full_power"),
        Value("hunt.attacks", show=Show.SET),
        Value("hunt.recoveries", show=Show.SET),
    )

    characters: list[Sailor]
    options: HuntOptions
    creature: Creature
    maneuver_energy: int
    power_energy: int
    full_maneuver: int
    full_power: int
    attacks: int = 0
    recoveries: int = 0
    phase: Phase = Phase.DRAW
    place: int = 0  # in the order: the next to be filled, and then the one whose turn it is
    health_lost: int = 0
