"""Gathers changes into transactions, and knows whether an outcome may be shown yet."""

import math
from collections import deque

from pocket_cricket.common.messages import Change, Save, Saved, Stored, Trouble
from pocket_cricket.table.sheet import Sheet

TIMEOUT = 3.0  # a disk that takes longer counts as failing, and play goes on without it
RETRY = 10.0


class Saving:
    def __init__(self, now: float, stored: Stored) -> None:
        self.trouble = stored.trouble
        self.opened = stored.opened  # until the saves open, each `Save` is empty and only retries them
        self._changes: list[Change] = []
        self._unanswered: deque[tuple[Save, float]] = deque()
        self._stalled = False
        self._retry_at = now  # the first save, even of nothing, makes or upgrades the file

    @property
    def busy(self) -> bool:
        """Whether a save is outstanding and has not stalled."""
        return bool(self._changes or self._unanswered) and not self._stalled

    def deadline(self, now: float) -> float:
        """When a save will have taken too long, or with none under way, when to try again."""
        if self._unanswered:
            return math.inf if self._stalled else self._unanswered[0][1] + TIMEOUT
        return now + TIMEOUT if self._changes else self._retry_at

    def add(self, change: Change) -> None:
        if self.opened:
            self._changes.append(change)

    def retry(self, now: float) -> None:
        """Save now even if nothing has changed, to write whatever earlier saves could not."""
        self._retry_at = now

    def take(self, now: float) -> Save | None:
        """One `Save` of all the changes since the last, or None if none is due."""
        if not self._changes and (self._unanswered or now < self._retry_at):
            return None
        save, self._changes = Save(tuple(self._changes)), []
        self._unanswered.append((save, now))
        self._retry_at = math.inf
        return save

    @property
    def may_show(self) -> bool:
        """Whether saving the last move has succeeded or failed yet."""
        waiting = [*self._changes, *(change for save, _ in self._unanswered for change in save.changes)]
        return self._stalled or not any(isinstance(change, Sheet) for change in waiting)

    def tick(self, now: float) -> None:
        if self._unanswered and now >= self.deadline(now):
            self._stalled, self.trouble = True, Trouble.FAILING

    def answer(self, saved: Saved, now: float) -> None:
        self._unanswered.popleft()
        self._stalled = self._stalled and bool(self._unanswered)
        if saved.trouble:
            self._retry_at = now + RETRY
        if not self._stalled:
            self.trouble = saved.trouble
