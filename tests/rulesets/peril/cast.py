"""Characters with round numbers, and a battle between them in listed order."""

import turnwright

MARA = {"name": "Mara", "adult": True, "role": "hero", "reflex": 60, "fortitude": 50, "willpower": 40, "hp": 20}
THUG = {"name": "Thug", "adult": True, "role": "common", "reflex": 50, "fortitude": 40, "willpower": 30, "hp": 6}
HELD = THUG | {"grappling": "Mara", "stamina": 2}


def battle(*characters, rolls=(), lines=(), table=None, save=False, **options):
    """Played as far as `lines`. A die that is missing or left over fails the test."""
    scenario = {"ruleset": "peril", "title": "The ford", "options": {"order": "listed"}, "table": table or {}}
    game = turnwright.play(scenario | {"characters": list(characters)}, adults=True, rolls=rolls, save=save, **options)
    game.send(*lines)
    played = game.as_json()
    assert not played["rolls_left"] and (game.outcome or played["waiting"]["for"] == "command"), game.log()
    return game
