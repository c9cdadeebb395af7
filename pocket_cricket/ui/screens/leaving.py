"""Leaving the match in hand."""

from typing import assert_never

from pocket_cricket.engine.rules import Side
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.playing.in_hand import Place

from .base import Confirm, Go, Screen, Tile


def leave_now(context: Context) -> Go:
    context.matches.leave()
    return Go.MATCH


def leave_match(context: Context) -> Screen:
    return Confirm(context, "Leave the match?", _cost(context), Tile("Leave", lambda: leave_now(context)))


def _may_join_again(context: Context) -> bool:
    seat = context.in_hand.seats.get(Side.AWAY)
    presence = seat and seat.view.presence
    return bool(seat and presence and not (presence.public or presence.left or seat.view.match.toss_winner))


def _cost(context: Context) -> str:
    sheet = view.sheet if (view := context.in_hand.view) else None
    match place := context.in_hand.place:
        case Place.HOSTED:
            return "It will end for both of you."
        case Place.SERVER if _may_join_again(context):
            return "You can join again\nuntil the toss."
        case Place.SERVER:
            return "The computer will take\nyour seat for good."
        case Place.HERE | Place.NOWHERE:
            if not context.equipment.handheld:
                return "It is not finished,\nand will be lost."
            if not (sheet and sheet.begun):
                return "Play has not begun,\nso nothing is lost."
            if sheet.occasion.is_lost_if_left:
                return "It will count as lost."
            if not context.saving.opened:
                return "It is NOT SAVED, unless\nthe saves open again."
            if context.saving.trouble:
                return "It goes into Records,\nbut is NOT SAVED."
            if not (sheet.occasion.series or sheet.occasion.is_long(sheet.match.rules)):
                return "You can take it up again\nfrom Records."
            return "You can take it up again from\nits menu, or from Records."
    assert_never(place)
