"""Slow work that a Stop button can end. Jupyter's own interrupt does not reach widget callbacks."""

import sys
from collections.abc import Callable
from threading import Event, Thread

from calc.text.errors import OddsError
from calc.text.progress import QUIET_SECONDS, reporting_to
from calc.views.parts.tool import Tool


class Background:
    """Runs one job at a time. A job stops when it next reports progress."""

    def __init__(self, tool: Tool) -> None:
        self._tool, self._stopping = tool, Event()
        self._thread: Thread | None = None
        self.stop_button = tool.button("Stop", self.stop)

    def run(self, job: Callable[[], None], if_slow: Callable[[], None] = lambda: None) -> None:
        """Returns when the job is done or has turned out to be slow."""
        self.stop()
        if sys.platform == "emscripten":  # A browser kernel has no threads.
            job()
            return
        self._thread = Thread(target=self._work, args=[job, if_slow], daemon=True)
        self._thread.start()
        self._thread.join(QUIET_SECONDS)

    def stop(self) -> None:
        self._stopping.set()
        self.wait()
        self._stopping.clear()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _work(self, job: Callable[[], None], if_slow: Callable[[], None]) -> None:
        notice, popup = self._tool.notice, self._tool.popup

        def report(line: str) -> None:
            if self._stopping.is_set():
                raise OddsError("Stopped. Change a setting, or press Enter in a box to try again.")
            if_slow()
            popup.children = [notice, self.stop_button] if line else [notice]
            notice.say(line)

        try:
            with self._tool.refusals(), reporting_to(report):
                job()
        finally:
            popup.children = [notice]
