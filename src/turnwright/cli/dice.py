"""`roll` and `odds`."""

from argparse import Namespace
from random import Random

from turnwright import dice
from turnwright.cli.output import print_json


def roll(arguments: Namespace) -> None:
    rolled = dice.roll(" ".join(arguments.expression), dice.source_of(Random(arguments.seed)))
    if arguments.json:
        print_json(rolled.as_json())
    else:
        print(rolled)
