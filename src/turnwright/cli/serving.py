"""`serve`."""

import sys
from argparse import Namespace
from contextlib import suppress

from turnwright.cli.output import print_json
from turnwright.web import app


def serve(arguments: Namespace) -> None:
    def announce(link: str, port: int) -> None:
        if arguments.json:
            print_json({"link": link, "port": port})
        else:
            print(
                f"Open the host's link, and keep it to yourself:\n\n  {link}\n\nCtrl-C stops the server. Nothing is lost."
            )
        sys.stdout.flush()

    with suppress(KeyboardInterrupt):
        app.serve(arguments.host, arguments.port, arguments.url, arguments.adults, announce)
