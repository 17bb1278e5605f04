import pytest

from turnwright import Refusal
from turnwright.testing import scripted

from helpers import BOAT, boat


def test_the_attack_die_has_no_six():
    with pytest.raises(Refusal, match="d5 has no face 6"):
        boat("attack", rolls=[6])


def test_places_in_the_order_are_counted_from_one():
    game = scripted(BOAT, set={"options.order": "rules"})
    assert "place 1" in game.waiting["prompt"]
    assert "Cy takes place 1 in the order." in game.send("next Cy")
    assert "place 2" in game.waiting["prompt"]
