import csv
import html
import re
import shlex

import pytest

import turnwright
from turnwright import Refusal
from turnwright.lab.workers import Progress

from helpers import BOAT, hunt_of, run, run_json

ONE_THROW = hunt_of(1, 0, 1, 0, 1)  # it hits with a chance of (5 - Speed) / 5


def test_each_point_is_the_simulation_with_the_same_dice():
    vary = {"creature.speed": "2..4", "options.long_turns": "true,false"}
    swept = turnwright.sweep("hunt", vary, runs=3000, seed=4, engine="compiled")
    assert len(swept.points) == 6
    for point in swept.points:
        assert point.result.outcomes == turnwright.simulate("hunt", set=point.settings, runs=3000, seed=4).outcomes


def test_a_sweep_can_change_the_roster():
    swept = turnwright.sweep(hunt_of(1, 0, 9, 4, 1), {"Sailor.count": range(1, 4)}, runs=20_000, seed=1)
    assert [point.share("victory").p for point in swept.points] == pytest.approx([0.2, 0.36, 0.488], abs=0.012)


def test_tune_finds_the_value():
    tuned = turnwright.tune(ONE_THROW, {"creature.speed": "0..999"}, "victory", 0.6, seed=1)
    assert (tuned.path, tuned.value, tuned.reached) == ("creature.speed", 2, True)
    assert not turnwright.tune(ONE_THROW, {"creature.speed": "3..9"}, "victory", 0.9, seed=1).reached


def test_precision():
    result = turnwright.simulate(ONE_THROW, set={"creature.speed": 2}, precision=0.004, seed=1)
    assert 0.0036 < result.outcomes["victory"].high - result.outcomes["victory"].low <= 0.004


@pytest.mark.parametrize(
    "vary, cause",
    [
        ({"creature.sped": "1..3"}, "speed"),
        ({"creature.speed": "1.."}, "Cannot read"),
        ({"creature.speed": "-2..3"}, "speed"),
        ({"creature.speed": "1..200", "hunt.power": "1..200"}, "limit"),
        ({}, "one path or two"),
    ],
)
def test_a_bad_grid(vary, cause):
    with pytest.raises(Refusal, match=cause):
        turnwright.sweep("hunt", vary)


def test_an_interrupted_job_gives_what_it_has():
    class Impatient(Progress):
        def advance(self, amount):
            raise KeyboardInterrupt

    result = turnwright.simulate("hunt", runs=10**9, progress=Impatient())
    assert result.interrupted and 0 < result.runs == sum(one.count for one in result.outcomes.values()) < 10**9
    swept = turnwright.sweep("hunt", {"hunt.power": "1..9"}, progress=Impatient())
    assert swept.interrupted and len(swept.points) == 1


def test_the_command_line_and_csv(tmp_path):
    swept = run_json("sweep", "hunt", "--vary", "creature.name==1+1,Orca", "--runs", 50, "--csv", tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [float(row["victory"]) for row in rows] == [point["outcomes"]["victory"]["p"] for point in swept["points"]]
    assert not rows[0]["creature.name"].startswith("=")
    tuned = run_json("tune", "hunt", "--vary", "creature.danger=1..9", "--target", "victory=100%")
    assert (tuned["path"], tuned["value"]) == ("creature.danger", 1)


def test_a_report_stands_alone_and_its_runs_replay(tmp_path):
    (file := tmp_path / "my boat.toml").write_text(BOAT.replace("Bo", "<script>Bo"), encoding="utf-8")
    run("simulate", file, "--set", "creature.speed=2", "--report", tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert not re.search("<script|<link|src=|https?://(?!www.w3.org)", page)
    assert re.search("Never fired.*H8", page, re.S)
    replays = re.findall(r"(victory|defeat|fled) in round.*?>turnwright ([^<]+)", page, re.S)
    assert len(replays) == 3
    for outcome, command in replays:
        assert run_json(*shlex.split(html.unescape(command)))["outcome"] == outcome


@pytest.mark.parametrize("vary, picture", [({}, "<svg"), ({"hunt.power": "1,2"}, 'class="heat')])
def test_a_sweeps_report(tmp_path, vary, picture):
    turnwright.sweep("hunt", {"creature.speed": "1..3"} | vary, runs=200, report=tmp_path / "out.html")
    assert picture in (tmp_path / "out.html").read_text(encoding="utf-8")
