"""The bottom row of play, which says who is to press what, and the announcements above it."""

import math
from functools import partial

from pocket_cricket.common.messages import Sound
from pocket_cricket.engine import phrases
from pocket_cricket.engine.dice import YELLOW
from pocket_cricket.engine.match import Match, Stage
from pocket_cricket.engine.players import TEST_XI
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.beats import GLIMPSE, LONG_LOOK
from pocket_cricket.table.scoresheet import Style
from pocket_cricket.table.seat import Presence
from pocket_cricket.table.turn import COUNTDOWN, State
from pocket_cricket.ui.draw import glance
from pocket_cricket.ui.draw.fonts import cap
from pocket_cricket.ui.draw.frame import INSTANT, Frame, Wording
from pocket_cricket.ui.keypad import KEYS, key_for

from .boards import what_the_clock_did
from .match import MatchScreen
from .scorer import die_wanted

PASSING = 0.9  # seconds for which "Pass to" stays up after the keys have come alive


def announcement(frame: Frame, screen: MatchScreen) -> Wording:
    """What must have the line of small type, whatever else would go there."""
    view, me = screen.view, screen.seat.side
    presence, timeout = view.presence, view.timeout
    if presence and presence.offline:
        return "Reconnecting..."
    if presence and view.computer is me:
        return f"{TEST_XI} plays for you"
    if screen.may_call_stand_in and view.countdown is None:  # nothing else would end the wait
        return glance.in_turn(
            frame, [screen.news, "Hold ⑥ for the computer"], screen.seat.received, 2 * LONG_LOOK
        )
    if timeout and (not presence or timeout.side is me or not screen.news):
        if timeout.match not in (None, view.match):  # the computer has played since
            return screen.naming(["Time ran out for {}", "Time up for {}"], screen.moved_for(timeout))
        did = what_the_clock_did(timeout)
        return screen.naming([f"Time! {did} for {{}}", "Time! For {}"], screen.moved_for(timeout))
    if screen.news:
        return screen.news
    if view.absence:
        return f"{phrases.count(view.absence.moves, 'move')} made for you"
    if presence and not (view.match.move or view.picked is me or frame.alert):
        return screen.naming("You are {}", screen.name(me))
    return frame.alert


def asks(screen: MatchScreen, match: Match, side: Side) -> Wording:
    """The words that ask a side for its move at that point of the match, or say who is making it."""
    view, name = screen.view, screen.called(side, match)
    if side not in screen.seats or side is view.computer:
        if view.picked in screen.seats:
            return screen.naming(["Waiting for {}", "{}..."], name)
        return screen.naming(
            ["{} choosing" if match.stage is Stage.DECISION else "{} playing", "{}..."], name
        )
    if match.stage is Stage.DECISION:
        return "① bat or ② bowl"
    if match.picks_due and not match.innings:
        return screen.naming(["{}: pick 1 to 6", "{}: pick"], name)
    if match.picks_due:
        role = "bat" if side is match.batting else "bowl"
        return screen.naming([f"{{}}: pick to {role}", f"{{}} to {role}"], name)
    if view.style is Style.SCORER and (die := die_wanted(view)):
        if match.free_hit:
            return [f"FREE HIT: roll {die.label}", f"FREE HIT: {die.label}"]
        if die in YELLOW:  # its name leaves no room for the batter's, who has just chosen it
            return f"Roll {die.label}"
        return screen.naming(f"{{}}: roll {die.label}", name)
    due = match.dice_due
    if len(due) != 1 or (view.style is Style.QUICK and match.innings):
        return screen.naming(["{}: roll ② or ⑤", "{}: ② or ⑤"], name)
    if due[0] in YELLOW:  # it was taken up before the ball, and rolls by itself
        return screen.naming(["{} playing", "{}..."], name)
    key = cap(key_for(due[0]))
    return screen.naming([f"{{}}: roll {key} {due[0].label}", f"{{}}: roll {key}"], name)


def draw_prompt(frame: Frame, screen: MatchScreen, keys: tuple[int, ...], guard_ends: float) -> None:
    """`keys` are those that would play now. None is asked for until a finger could not beat the guard."""
    view, match, side = screen.view, screen.match, screen.view.to_play
    if side is None:
        glance.last_line(frame, "Innings over" if match.rules.solo else "That's the match!")
    elif view.presence and screen.is_held_up_online:
        _draw_the_hold_up(frame, screen, view.presence)
    elif view.guard and _is_passed_on(screen) and frame.before(guard_ends + PASSING):
        glance.banner(frame, screen.naming("Pass to {}", screen.called(side, match)), keys)
    elif frame.before(guard_ends) and (banner := _during_a_guard(screen, side)):
        glance.banner(frame, banner)
    elif (keys or view.state is State.INTERVAL) and frame.before(guard_ends - GLIMPSE):
        glance.prompt(frame, "End of the over" if match.at_end_of_over else "", keys)
        _count_down(frame, screen)
    elif view.state is State.INTERVAL:
        glance.last_line(
            frame, "Any key to play on" if match.move else "Press ① to start", KEYS if match.move else (1,)
        )
    elif view.state is State.LATE:
        glance.prompt(frame, screen.naming("{}: any key", screen.called(side, match)), KEYS)
        _count_down(frame, screen)
    elif view.state is State.THINKING:
        glance.prompt(frame, screen.naming(["{} thinking", "{}..."], view.level.billing))
    else:
        glance.prompt(frame, asks(screen, match, side), keys)
        _count_down(frame, screen, warn=bool(keys))


def _draw_the_hold_up(frame: Frame, screen: MatchScreen, presence: Presence) -> None:
    is_waiting = presence.waiting and not presence.deserted
    if presence.offline:
        glance.banner(frame, "No signal")
    elif is_waiting and presence.dropped:
        glance.last_line(frame, screen.naming("Waiting for {}", screen.name(presence.dropped[0])))
    elif is_waiting and presence.left:
        code = screen.context.in_hand.code
        glance.last_line(frame, f"Code: {code}" if code else "Waiting for a guest")
    else:
        glance.banner(frame, "Any key to play on", KEYS)


def _is_shared(screen: MatchScreen) -> bool:
    """Whether two people are making secret picks on this one handheld, and the next press is theirs."""
    view = screen.view
    two_people = len(screen.seats) == len(Side) and not view.computer
    return view.style is Style.HAND and two_people and view.state is not State.LATE


def _is_passed_on(screen: MatchScreen) -> bool:
    # Away picks second at the toss, and so is holding the handheld.
    won_by_home = screen.match.stage is Stage.DECISION and screen.view.to_play is Side.HOME
    return _is_shared(screen) and (screen.view.picked is not None or won_by_home)


def _during_a_guard(screen: MatchScreen, side: Side) -> Wording:
    """The words in the prompt's place while the keys are dead, or none if that is too brief to mention."""
    timeout = screen.view.timeout
    if timeout and _is_shared(screen):
        return screen.naming("{} again", screen.called(side, screen.match))
    if timeout:
        return screen.naming("Time up, {}!", screen.moved_for(timeout))
    if screen.match.at_break:
        return "Innings over"
    if screen.match.move is None:
        return "Get ready"
    return "Both look!" if _is_shared(screen) and screen.view.remark is None else ""


def _count_down(frame: Frame, screen: MatchScreen, warn: bool = False) -> None:
    view = screen.view
    if view.countdown is not None:
        zero = screen.seat.received + view.guard + view.countdown
        frame.moving.append(partial(_draw_the_seconds, zero, warn))


def _draw_the_seconds(zero: float, warn: bool, frame: Frame) -> None:
    seconds = min(COUNTDOWN, max(1, math.ceil(zero - frame.now - 2 * INSTANT)))
    frame.before(zero - seconds + 1)
    glance.countdown(frame, seconds)
    if seconds <= glance.HURRY and warn:
        frame.sound(Sound.HURRY, zero - seconds)
