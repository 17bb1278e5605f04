"""The rulesets that ship with Turnwright. Each registers by entry point, like anyone else's."""
