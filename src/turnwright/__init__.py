"""Turnwright: a referee for tabletop encounters. docs/python.md describes these names.

They load on first use, so that `turnwright.dice` and `turnwright --help` pay for nothing else.
"""

TYPE_CHECKING = False  # importing typing would cost a fifth of a dice roll's start-up
if TYPE_CHECKING:
    from turnwright.api import *  # noqa: F403

__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    from importlib import import_module, util

    if not name.startswith("_") and not util.find_spec(f"{__name__}.{name}"):
        api = import_module("turnwright.api")
        if name in api.__all__:
            return getattr(api, name)
    elif not name.startswith("_"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    from turnwright import api

    return list(api.__all__)
