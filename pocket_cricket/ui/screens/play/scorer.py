"""Paints the faces of the real die that is due. The scorer's outcomes are painted as dice cricket's are."""

from pocket_cricket.engine import phrases
from pocket_cricket.engine.dice import FACES, YELLOW, Die, Roll, Stance, survives_throw
from pocket_cricket.table.seat import View
from pocket_cricket.ui.draw import glance, widgets
from pocket_cricket.ui.draw.faces import faces
from pocket_cricket.ui.draw.frame import Frame, Wording

from .match import MatchScreen
from .showing import Showing


def die_wanted(view: View) -> Die | None:
    """The real die whose face is to be pressed, if any."""
    due = view.match.dice_due
    return view.yellow if due == YELLOW else next(iter(due), None)


def paint_faces(frame: Frame, screen: MatchScreen, showing: Showing) -> None:
    match, die = screen.match, die_wanted(screen.view)
    assert die is not None
    turned_down = {face: "Not out" for face in FACES if survives_throw((*match.rolls, Roll(die, face)))}
    blocked = {1: "Blocked!"} if die is Die.RED and match.stance is Stance.CAUTIOUS else {}
    faces(frame, die, turned_down | blocked)
    note: Wording = (
        f"{phrases.overs(match.innings[-1].balls)} ov, target {match.target}" if match.target else ""
    )
    if match.rules.solo or (match.innings and match.move is None):
        note = screen.naming(
            ["{} to bat, {} to bowl", "{} v {}"], match.in_charge(match.batting), match.bowler
        )
    frame.centred(showing.announcement or widgets.legend(frame) or note, glance.NOTE)
