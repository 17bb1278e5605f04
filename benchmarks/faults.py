"""Faults

Each kill is SIGKILL at a random moment, in a stream of moves, narration and rewinds."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx

import turnwright

from helpers import hunt_of
from killing import kill_play
from serving import Server


def talk(client, marks, acknowledged):
    with suppress(httpx.TransportError):
        while True:
            client.give(f"say {(mark := f'mark {next(marks)}')}")
            acknowledged.append(mark)
            client.give("attack")
            acknowledged.append("attack")
            time.sleep(0.05)


def measure():
    chance = random.Random(1)
    shown, lost = map(sum, zip(*(kill_play(chance) for _ in range(200)), strict=True))
    yield "Commands lost in 200 kills of `play`", f"{lost} of {shown:,}", "none", not lost

    with Server() as server, ThreadPoolExecutor(8) as pool:
        tables = [(server.open_table(hunt_of(1, 0, 10**6, 9, 9, long_turns=True)), []) for _ in range(8)]
        marks = count()
        for _ in range(50):
            talking = [pool.submit(talk, seats["Sailor"], marks, acknowledged) for seats, acknowledged in tables]
            time.sleep(chance.uniform(0.3, 0.9))
            server.kill()
            for one in talking:
                one.result()
            server.start()
    lost = 0
    for seats, acknowledged in tables:
        game = turnwright.look(seats.id)
        turnwright.verify(seats.id)
        lost += len(set(acknowledged) - {"attack", *game.log()}) + max(
            acknowledged.count("attack") - game.values["hunt.attacks"], 0
        )
    yield (
        "Commands lost in 50 kills of the server",
        f"{lost} of {sum(len(one) for _, one in tables):,}",
        "none",
        not lost,
    )
