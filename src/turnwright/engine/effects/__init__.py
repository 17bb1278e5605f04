"""Sheet-defined effects: when, if, test, change, for how long. docs/effects.md describes the vocabulary."""

from turnwright.engine.effects.running import Effects
from turnwright.engine.effects.sheet import EffectSheet, Vocabulary
from turnwright.engine.effects.state import Aim, Bearer, Change, Effect, Lasting, Subject

__all__ = ["Aim", "Bearer", "Change", "Effect", "EffectSheet", "Effects", "Lasting", "Subject", "Vocabulary"]
