"""E22 in a crowd."""

from turnwright.testing import scripted

CROWD = """
ruleset = "erosia"
options = { mode = "unveiled", order = "listed" }
characters = [{ name = "Guest", adult = true, count = 300, arousal = 5, climax = "Echo" }]
climax_effects = [{ name = "Echo", arousal = 1 }]
"""


def test_a_chain_may_run_through_everyone_once():
    game = scripted(CROWD)
    game.send('improvise playful "Guest 150"', "accept")
    values = game.values
    results = {tuple(values[f"Guest {n}.{key}"] for key in ("climaxes", "arousal", "libido")) for n in range(1, 301)}
    assert results == {(1, 0, 1)}
