"""What the keys do at one turn of a match."""

from collections.abc import Mapping
from typing import NamedTuple

from pocket_cricket.engine.dice import FACES, Roll
from pocket_cricket.engine.match import Choice
from pocket_cricket.table.beats import HAND_OVER
from pocket_cricket.table.scoresheet import Style
from pocket_cricket.table.turn import State
from pocket_cricket.ui.keypad import key_for

from .match import MatchScreen
from .scorer import die_wanted


class Controls(NamedTuple):
    options: Mapping[int, Choice | Roll]  # the keys that would play, guard aside
    guard_ends: float
    any_key_will_do: bool  # whether the next press will only show that somebody is there


def controls(screen: MatchScreen, opened_at: float) -> Controls:
    view, match = screen.view, screen.match
    guard_ends = screen.seat.received + view.guard
    if match.picks_due and match.move is None:
        guard_ends = max(guard_ends, opened_at + HAND_OVER)
    any_key_will_do = screen.is_held_up_online or view.state is State.LATE
    if view.to_play not in screen.seats or view.automatic or any_key_will_do:
        return Controls({}, guard_ends, any_key_will_do)
    if view.style is Style.SCORER and (die := die_wanted(view)):
        return Controls({face: Roll(die, face) for face in FACES}, guard_ends, False)
    return Controls({key_for(choice): choice for choice in view.choices}, guard_ends, False)
