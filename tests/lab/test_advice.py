import pytest

import turnwright
from turnwright import Refusal

from helpers import boat, hunt_of, market


@pytest.fixture(autouse=True)
def hints_by_effort_and_not_by_the_clock(monkeypatch):
    monkeypatch.setattr("turnwright.lab.advice.HINT_SECONDS", 1e6)
    monkeypatch.setattr("turnwright.lab.advice.HINT_EFFORT", 16_000_000)


def chances(forecast, path):
    return {change.value: change.p for change in forecast.changes[path]}


def test_the_odds_of_a_move_are_exact_and_change_nothing():
    game = boat("flank")
    before, forecast = game.as_json(), game.odds("attack")
    assert "exact" in forecast.heading
    assert chances(forecast, "creature.danger") == pytest.approx({1: 3 / 5})
    assert chances(forecast, "hunt.power_energy") == pytest.approx({3: 1})
    assert game.as_json() == before


def test_the_odds_of_an_illegal_move_name_the_rule():
    with pytest.raises(Refusal, match="H6"):
        boat().odds("recover")


def test_odds_that_cannot_be_enumerated_are_sampled_and_say_so():
    game = turnwright.play("peril", adults=True, save=False, seed=1, set={"options.order": "listed"})
    forecast = game.odds("disarm")
    assert f"{forecast.samples:,} samples" in forecast.heading
    assert any(one.low < one.p < one.high for changes in forecast.changes.values() for one in changes)


def test_a_hint_values_each_move_as_solve_does():
    scenario = hunt_of(5, 7, 4, 3, 3)
    hint, exact = turnwright.play(scenario, save=False).hint(), dict(turnwright.solve(scenario).moves)
    assert exact[hint.moves[0].command] == max(exact.values())
    assert {move.command: move.worth for move in hint.moves} == pytest.approx(exact, abs=0.03)


def test_a_hint_sees_no_future_dice():
    assert boat(rolls=[5, 5, 5]).hint() == boat(rolls=[1, 1, 1]).hint()


def test_a_hint_sees_no_secret_answer():
    low, high = (market("haggle Bo", f"bid {bid}").seen_by("Bo").hint() for bid in (0, 3))
    assert low == high and len(low.moves) > 1


@pytest.mark.parametrize("sample", ["hunt/minke", "hunt/orca", "hunt/leviathan"])
def test_the_default_bot_comes_within_a_point_of_best_play(sample):
    found = turnwright.simulate(sample, runs=200_000, seed=1).outcomes["victory"]
    assert found.p == pytest.approx(turnwright.solve(sample).value, abs=0.01)


def test_the_search_bot_does_as_well_on_the_same_dice():
    search, default, chance = (
        turnwright.simulate("hunt/orca", bot=bot, runs=300, seed=1).outcomes["victory"].p
        for bot in ("search", "default", "random")
    )
    assert search >= default - 0.01 > chance + 0.3


def test_the_search_bot_answers_questions_of_several_words():
    scenario = hunt_of(3, 3, 1, 4, 1, order="rules", harpooners_only=True)
    scenario["characters"].insert(0, {"name": "Ada", "health": 3, "harpooner": True})
    best = turnwright.solve(scenario).value
    found = turnwright.simulate(scenario, bot="search", runs=200, seed=1).outcomes["victory"]
    assert found.low < best < found.high


def test_live_play_replays_a_run_of_the_search_bot():
    result = turnwright.simulate("hunt/orca", bot="search", runs=6, seed=3, find="outcome=victory")
    outcomes = [
        turnwright.play("hunt/orca", bot="search", auto=True, seed=3, run=run, save=False).outcome for run in range(6)
    ]
    assert [run for run, outcome in enumerate(outcomes) if outcome == "victory"] == result.found
