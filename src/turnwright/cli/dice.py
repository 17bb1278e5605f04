"""`roll` and `odds`."""

import shutil
from argparse import Namespace
from random import Random

from turnwright import dice
from turnwright.cli.output import print_json, write_file


def roll(arguments: Namespace) -> None:
    rolled = dice.roll(" ".join(arguments.expression), dice.source_of(Random(arguments.seed).getrandbits))
    if arguments.json:
        print_json(rolled.as_json())
    else:
        print(rolled)


def odds(arguments: Namespace) -> None:
    from turnwright.dice import charts

    texts, source = arguments.expression, dice.source_of(Random(arguments.seed).getrandbits)
    if any(text[:1] in "+*/<>=" or text[-1] in "+-*/<>=" for text in texts[1:]):  # one expression, typed without quotes
        texts = [" ".join(texts)]
    results = [dice.odds(text, depth=arguments.depth, sample=arguments.sample, source=source) for text in texts]
    if arguments.csv:
        write_file(arguments.csv, charts.csv_table(results))
    if arguments.svg:
        write_file(arguments.svg, charts.svg_chart(results))
    if arguments.json:
        print_json({"results": [one.as_json() for one in results]} if results[1:] else results[0].as_json())
    else:
        print(charts.text_chart(results, shutil.get_terminal_size().columns))
