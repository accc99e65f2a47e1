"""Progress on a terminal, and silence elsewhere."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

from citegraph.progress import Progress, no_progress

if TYPE_CHECKING:
    from tqdm import tqdm


class _Bars:
    """One bar at a time, which gives way to the next stage's."""

    def __init__(self) -> None:
        self._bar: tqdm[NoReturn] | None = None
        self._label = ""

    def show(self, label: str, done: int, total: int) -> None:
        from tqdm import tqdm

        if self._bar is None or label != self._label:
            self.close()
            tqdm.monitor_interval = 0  # its thread would keep the build from forking
            layout = "{l_bar}{bar:30}| {n:,}/{total:,} [{elapsed}]" if total else "{desc}..."
            self._bar = tqdm(desc=label, total=total or None, leave=False, bar_format=layout)
            self._label = label
        self._bar.total = total or self._bar.total
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@contextmanager
def progress_bars() -> Iterator[Progress]:
    bars = _Bars()
    try:
        yield bars.show if sys.stderr.isatty() else no_progress
    finally:
        bars.close()
