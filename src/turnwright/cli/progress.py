"""A progress bar on standard error, for jobs that take a while."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from turnwright.lab.workers import Progress


class _Announcer(Progress):
    """Without a terminal, only a stage of unknown length is worth a line."""

    def stage(self, doing: str, total: int | None = None) -> None:
        if total is None:
            print(f"{doing}…", file=sys.stderr, flush=True)


class _Bar(Progress):
    def __init__(self) -> None:
        from rich import console, progress

        self.bars = progress.Progress(console=console.Console(stderr=True), transient=True, refresh_per_second=5)
        self._task = self.bars.add_task("Preparing", total=None)

    def stage(self, doing: str, total: int | None = None) -> None:
        self.bars.remove_task(self._task)
        self._task = self.bars.add_task(doing, total=total)

    def advance(self, amount: int) -> None:
        self.bars.advance(self._task, amount)


@contextmanager
def shown() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _Announcer()
        return
    bar = _Bar()
    with bar.bars:
        yield bar
