"""Carries out slow jobs in order, off the loop."""

import logging
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Protocol

Job = Callable[[], None]
CLOSING_WAIT = 0.5  # seconds allowed at exit, within the one that stopping may take

log = logging.getLogger(__name__)


class Worker(Protocol):
    def submit(self, job: Job) -> None: ...
    def finish(self) -> None: ...


class ThreadWorker:
    """A daemon thread, unlike a pool's, cannot hold up the exit when the disk hangs."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="worker", daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> None:
        self._jobs.put(job)

    def finish(self) -> None:
        self._jobs.put(None)
        self._thread.join(CLOSING_WAIT)

    def _work(self) -> None:
        for job in iter(self._jobs.get, None):
            try:
                job()
            except Exception:
                log.exception("a job failed")
