"""The House starter set, from which a sheet picks organs, moves and features by name."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from turnwright.engine import fold, nearest


@cache
def starter_set() -> dict[str, dict[str, dict[str, Any]]]:
    """For each kind, its entries by name."""
    return tomllib.loads(Path(__file__).with_name("starter.toml").read_text(encoding="utf-8"))


def picked(kind: str, written: Any) -> Any:
    """A list's item in full. A name stands for the House entry, and a table with `like` starts from one."""
    if isinstance(written, str):
        written = {"like": written}
    if not isinstance(written, dict) or "like" not in written:
        return written
    entries, name = starter_set()[kind], fold(str(written["like"]))
    if name not in entries:
        raise ValueError(f"the House {kind} do not include {name[:60]}.{nearest(name, entries)}")
    return {"name": name} | entries[name] | {key: value for key, value in written.items() if key != "like"}
