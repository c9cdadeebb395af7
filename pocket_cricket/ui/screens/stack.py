"""The one owner of the screens. Home is at the bottom, and the top one has the keys and the panel."""

from collections.abc import Callable
from typing import assert_never

from .base import Go, Next, Replace, Screen


class Stack:
    def __init__(self, home: Screen, match_screen: Callable[[], Screen | None]) -> None:
        self._screens = [home]
        self._match_screen = match_screen

    @property
    def top(self) -> Screen:
        return self._screens[-1]

    @property
    def deadline(self) -> float:
        return min(screen.deadline for screen in self._screens)

    def has(self, kind: type[Screen]) -> bool:
        return any(isinstance(screen, kind) for screen in self._screens)

    def interrupt(self, screen: Screen) -> None:
        """Open a screen that the player did not ask for, under any that is urgent already."""
        self._follow(max(depth for depth, each in enumerate(self._screens) if not each.urgent), screen)

    def follow(self, answer: Next) -> None:
        """Go where the top screen says."""
        self._follow(len(self._screens) - 1, answer)

    def update(self) -> bool:
        """Let every screen take in what has happened, and say whether any did something about it.

        A covered screen may answer too, which is how a match that has moved on clears whatever covers it.
        """
        for depth, screen in enumerate(self._screens):
            if (answer := screen.update()) is not None:
                self._follow(depth, answer)
                return True
        return False

    def show_match(self) -> None:
        """Go to the match without the player's asking, leaving any urgent screen on top."""
        self._follow(self._landing(len(self._screens) - 1), Go.MATCH)

    def clear(self) -> None:
        self._close_down_to(1)

    def _follow(self, depth: int, answer: Next) -> None:
        if answer is None or answer is Go.STAY:
            return
        urgent = [screen for screen in self._screens[depth + 1 :] if screen.urgent]
        self._screens = [screen for screen in self._screens if screen not in urgent]
        match answer:
            case Screen():
                self._close_down_to(depth + 1)
                self._open(answer)
            case Replace(screen, and_then):
                self._close_down_to(depth)
                self._open(screen)
                if and_then:
                    self._open(and_then)
            case Go.BACK:
                self._close_down_to(depth)
            case Go.MATCH:
                self._close_down_to(self._landing(depth) + 1)
                if match_screen := self._match_screen():
                    self._open(match_screen)
            case _:
                assert_never(answer)
        for screen in urgent:
            self._open(screen)

    def _landing(self, depth: int) -> int:
        return max(at for at in range(depth + 1) if self._screens[at].landing)

    def _open(self, screen: Screen) -> None:
        screen.below = self.top
        self._screens.append(screen)

    def _close_down_to(self, count: int) -> None:
        while len(self._screens) > count:
            self._screens.pop().closed()
