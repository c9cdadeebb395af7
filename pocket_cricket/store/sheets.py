"""A match as the saves hold it."""

from collections.abc import Mapping
from functools import cache
from typing import Any, get_args

from pocket_cricket.computer.levels import Level
from pocket_cricket.contests.base import Counts
from pocket_cricket.contests.occasion import Occasion
from pocket_cricket.contests.super_over import SuperOver, Tie
from pocket_cricket.engine import notation, scorebook
from pocket_cricket.engine.hand import NUMBERS
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.scoresheet import LOCAL, Mover, Online, Style, Venue
from pocket_cricket.table.sheet import SecretPick, Sheet

from .rows import NONSENSE

OCCASIONS: dict[str, type[Occasion]] = {occasion.kind: occasion for occasion in get_args(Occasion)}
LETTERS = {Mover.PERSON: "p", Mover.CLOCK: "z", Mover.COMPUTER: "c"}
MOVERS = {letter: mover for mover, letter in LETTERS.items()}
SEAT_LETTERS = {None: "-", Side.HOME: "h", Side.AWAY: "a"}
SEATS = {letter: seat for seat, letter in SEAT_LETTERS.items()}


def sheet_fields(sheet: Sheet) -> dict[str, object]:
    pick = sheet.pick
    return {
        "id": sheet.id,
        "notation": notation.write(sheet.match),
        "movers": " ".join(map(_letters, sheet.movers)),
        "seats": "".join([SEAT_LETTERS[seat] for seat in sheet.seats]),
        "style": sheet.style,
        "occasion": occasion_fields(sheet.occasion),
        "online": vars(sheet.venue) or None,
        "level": sheet.level,
        "computer": sheet.computer,
        "pick": pick and f"{pick.side} {pick.number} {pick.mover}",
        "guessed": sheet.guessed,
        "clock_notice": sheet.clock_notice,
    }


@cache
def _letters(movers: tuple[Mover, ...]) -> str:
    return "".join(LETTERS[mover] for mover in movers)


def occasion_fields(occasion: Occasion) -> dict[str, object]:
    if not isinstance(occasion, SuperOver):
        return {"kind": occasion.kind, **vars(occasion)}
    tie = occasion.settles
    return {
        "kind": occasion.kind,
        "settles": tie.id,
        "occasion": occasion_fields(tie.occasion),
        "rules": notation.write(Match(tie.rules)),
        "counts_towards": [flag.name for flag in tie.counts_towards],
    }


def occasion_from(fields: Mapping[str, Any]) -> Occasion:
    if fields["kind"] != SuperOver.kind:
        own: dict[str, Any] = {
            key: tuple(each) if isinstance(each, list) else each for key, each in fields.items()
        }
        return OCCASIONS[own.pop("kind")](**own)
    counts = Counts(sum(Counts[name].value for name in fields["counts_towards"]))
    rules = notation.read(fields["rules"]).rules
    return SuperOver(Tie(int(fields["settles"]), occasion_from(fields["occasion"]), rules, counts))


def venue_from(fields: Mapping[str, Any] | None) -> Venue:
    return Online(Side(fields["side"]), bool(fields["public"])) if fields else LOCAL


def sheet_from(fields: Mapping[str, Any]) -> Sheet:
    """Raises ValueError if they are not a sheet's."""
    try:
        match = notation.read(fields["notation"])
        movers = tuple(tuple(MOVERS[letter] for letter in word) for word in fields["movers"].split())
        sides_to_move = [len(before.to_move) for before, _ in scorebook.steps(match)]
        if list(map(len, movers)) != sides_to_move or len(fields["seats"]) != len(movers):
            raise ValueError("its movers do not go with its moves")
        pick = None
        if fields["pick"]:
            side, number, mover = fields["pick"].split()
            pick = SecretPick(Side(side), int(number), Mover(mover))
            if not (match.picks_due and pick.number in NUMBERS):
                raise ValueError("no such pick was due")
        notice = fields["clock_notice"]
        return Sheet(
            id=int(fields["id"]),
            match=match,
            style=Style(fields["style"]),
            occasion=occasion_from(fields["occasion"]),
            venue=venue_from(fields["online"]),
            level=Level(fields["level"]),
            computer=Side(fields["computer"]) if fields["computer"] else None,
            pick=pick,
            movers=movers,
            seats=tuple(SEATS[letter] for letter in fields["seats"]),
            guessed=bool(fields["guessed"]),
            clock_notice=(Side(notice[0]), notice[1]) if notice else None,
        )
    except NONSENSE as error:
        raise ValueError(repr(error)) from error
