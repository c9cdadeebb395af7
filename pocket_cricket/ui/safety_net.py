"""What whoever runs an app puts round it, so that a bug costs an apology and never the match."""

import logging
from collections.abc import Callable

from pocket_cricket.common.messages import News

from .app import App
from .draw.frame import Frame

log = logging.getLogger(__name__)


class SafetyNet:
    """A context manager that logs any exception, and has the app start again from what is saved."""

    def __init__(self, app: App, clock: Callable[[], float]) -> None:
        self._app, self._clock = app, clock

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, Exception):
            return False
        log.error("a bug; the match is kept", exc_info=error)
        self._app.event(News.BUG, self._clock())
        return True

    def next_frame(self, now: float, retry: float) -> Frame:
        """Tick the app and draw it. After a bug the frame is the apology, or failing that a blank.

        If the bug comes back at once, the frame goes stale in `retry` seconds.
        """
        for _ in range(2):  # the second try draws the apology
            with self:
                self._app.tick(now)
                return self._app.draw()
        frame = self._app.blank()
        with self:  # it may be the tick alone that fails
            frame = self._app.draw()
        frame.stale_at = now + retry
        return frame
