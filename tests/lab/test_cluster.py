"""A real Dask scheduler and two worker processes, on loopback."""

import json
import subprocess
import sys

import distributed
import pytest

import turnwright
from turnwright.lab.workers import Progress

from helpers import run_json


@pytest.fixture
def cluster(tmp_path):
    def start(*words):
        call = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
        call += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", file]
        processes.append(subprocess.Popen(call, cwd=tmp_path, stderr=subprocess.DEVNULL))

    file, processes = tmp_path / "scheduler.json", []
    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--no-nanny", "--nthreads", "1")
        with distributed.Client(scheduler_file=str(file), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        yield json.loads(file.read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_counts_are_those_of_one_machine_even_if_a_worker_dies(cluster):
    address, workers = cluster
    for words in (
        ["sweep", "hunt", "--vary", "creature.speed=2..4", "--seed", 1],
        ["tune", "hunt", "--vary", "creature.danger=1..4", "--target", "victory=0.5", "--seed", 1],
    ):
        here, there = run_json(*words), run_json(*words, "--scheduler", address)
        assert (here.get("points") or here["tried"]) == (there.get("points") or there["tried"])

    class Saboteur(Progress):
        done, killed_at = 0, 0

        def advance(self, amount):
            self.done += amount
            if self.done > 500_000 and not self.killed_at:
                self.killed_at = self.done
                workers[0].kill()

    job, saboteur = {"runs": 4_000_000, "seed": 2}, Saboteur()
    here = turnwright.simulate("hunt/orca", **job)
    there = turnwright.simulate("hunt/orca", scheduler=address, progress=saboteur, **job)
    assert 0 < saboteur.killed_at < 2_000_000
    assert (there.outcomes, there.values, there.actions) == (here.outcomes, here.values, here.actions)


def test_an_address_that_is_no_scheduler():
    with pytest.raises(turnwright.Refusal, match="Cannot reach"):
        turnwright.simulate("hunt", scheduler="nonsense://127.0.0.1:1")
