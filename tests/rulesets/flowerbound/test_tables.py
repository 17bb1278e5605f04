"""The rules that are tables: dice, the Intensity ladder, elements and supports."""

import pytest

from turnwright.testing import scripted

FEET = ["left_foot", "right_foot"]
ELEMENTS = ("tease", "thrust", "grind")


def adult(name, **sheet):
    return {"name": name, "adult": True, "stamina": 20, "threshold_modifier": 99} | sheet


def scene(ada, bo, pairings, **options):
    listed = [dict(zip(("organ", "verb", "target"), text.split(), strict=True)) for text in pairings]
    return {"ruleset": "flowerbound", "options": options, "characters": [ada, bo], "pairings": listed}


def hands(**bo):
    """Each grips the other's hand, and has a reaction move of each element. No organ has Erogeny or Contour."""
    organs = [{"name": "hand", "can": ["grip"]}, *FEET]
    moves = [{"name": element, "verb": "grip", "element": element, "reaction": True} for element in ELEMENTS]
    ada, bo = adult("Ada", organs=organs, moves=moves), adult("Bo", organs=organs, moves=moves, **bo)
    return scene(ada, bo, ["Ada.hand grip Bo.hand", "Bo.hand grip Ada.hand"])


DICE = {
    1: [], 2: [4], 3: [6], 4: [8], 5: [10], 6: [12],
    7: [10, 4], 8: [10, 6], 9: [10, 8], 10: [10, 10], 11: [12, 10], 12: [12, 12],
    13: [10, 10, 6], 14: [10, 10, 8], 15: [10, 10, 10], 16: [12, 10, 10], 17: [12, 12, 10], 18: [12, 12, 12],
}  # fmt: skip


@pytest.mark.parametrize("stamina", DICE)
def test_f20_stamina_sets_the_dice(stamina):
    game = scripted(hands())
    game.send(f"move tease hand Bo.hand {stamina}", "pass")
    for sides in DICE[stamina]:
        for face in (2, 1):
            assert game.encounter.frame.waiting.sides == sides
            game.give_faces(face)
    game.give_faces(10)
    assert game.values["Bo.sensitivity"] == 2 * stamina + len(DICE[stamina])


@pytest.mark.parametrize(
    ("stamina", "ardor", "face", "rungs"),
    [(1, 2, 1, 0), (1, 1, 1, 1), (2, 1, 3, 1), (2, 1, 2, 2), (6, 2, 9, 2), (6, 1, 10, 3)],
)
@pytest.mark.parametrize("sign", ["", "pain"])
def test_f23_each_rung_must_be_exceeded(stamina, ardor, face, rungs, sign):
    game = scripted(hands(ardor=ardor, level_bonus=3), [1, 1] * len(DICE[stamina]) + [face])
    game.send(f"move tease hand Bo.hand {stamina} {sign}", "pass")
    assert game.values["Bo.intensity"] == 3 + 2 * rungs


@pytest.mark.parametrize("move", ELEMENTS)
@pytest.mark.parametrize("reaction", ELEMENTS)
def test_f28_elements(move, reaction):
    """Each chooses 6 and rolls +3, which is halved to 1 or doubled to 6."""
    beats = {"tease": "thrust", "thrust": "grind", "grind": "tease"}
    game = scripted(hands(), [4, 1, 4, 1, 10, 10])
    game.send(f"move {move} hand Bo.hand 3", f"react {reaction}", *["pass"] * (move != reaction))
    dealt = (9, 9) if move == reaction else (7, 12) if beats[move] == reaction else (12, 7)
    assert (game.values["Bo.sensitivity"], game.values["Ada.sensitivity"]) == dealt


BODY = {
    "hand": {"appendage": True, "can": ["grip"]},
    "other_hand": {"appendage": True, "can": ["grip"]},
    "foot": {"appendage": True},
    "hips": {"part": "hips"},
    "chest": {"part": "chest"},
    "left_breast": {"part": "breast"},
    "right_breast": {"part": "breast"},
    "anus": {"part": "anus", "can": ["ensheathe"]},
    "inner": {"can": ["ensheathe"]},
    "back": {},
    "prop": {"toy": True},
}
PARTNER = [
    *FEET,
    "left_hand",
    "outer_organ",
    {"name": "knee", "appendage": True, "can": ["squish"]},
    {"name": "mouth", "can": ["grip"]},
]


def is_steady(surface="", partner="", pairing="", **options):
    postures = dict.fromkeys(surface.split(), "surface") | dict.fromkeys(partner.split(), "partner")
    organs = [{"name": name, "occupied": postures.get(name, "none")} | organ for name, organ in BODY.items()]
    ada, bo = adult("Ada", organs=organs), adult("Bo", organs=PARTNER)
    return not scripted(scene(ada, bo, [pairing] if pairing else [], **options)).values["Ada.unsteady"]


@pytest.mark.parametrize(
    ("surface", "partner", "pairing", "steady"),
    [
        ("foot", "", "", False),
        ("foot hand", "", "", True),
        ("foot", "hand", "", True),
        ("hips chest", "", "", True),
        ("hips left_breast", "", "", True),
        ("left_breast right_breast chest", "", "", False),
        ("foot back", "hips chest", "", False),
        ("foot", "", "Bo.left_hand grip Ada.back", True),
        ("foot", "", "Ada.hand grip Bo.left_hand", True),
        ("foot", "", "Bo.left_hand grip Ada.foot", False),
        ("chest", "", "Bo.left_hand grip Ada.left_breast", False),
        ("foot", "", "Bo.left_hand grip Ada.prop", False),
        ("foot", "", "Ada.hand grip Ada.back", False),
        ("foot", "", "Bo.knee squish Ada.back", False),
        ("foot", "", "Bo.mouth grip Ada.back", False),
        ("hips", "", "Bo.outer_organ penetrate Ada.anus", True),
        ("foot", "hips", "Bo.outer_organ penetrate Ada.anus", False),
        ("hips", "", "Bo.outer_organ penetrate Ada.inner", False),
        ("hips", "", "Bo.knee squish Ada.anus", False),
    ],
)
def test_f18_supports_with_gravity(surface, partner, pairing, steady):
    assert is_steady(surface, partner, pairing) == steady


@pytest.mark.parametrize(
    ("surface", "partner", "steady"),
    [
        ("", "", False),
        ("foot", "", True),
        ("hips chest", "", False),
        ("", "hand other_hand", True),
        ("", "hand foot", False),
    ],
)
def test_f18_anchors_without_gravity(surface, partner, steady):
    assert is_steady(surface, partner, gravity=False) == steady
