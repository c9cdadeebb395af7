"""What can be asked of the saves. Each query is given a way to read them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Protocol

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine.rules import Game, Side
from pocket_cricket.table.sheet import Sheet
from pocket_cricket.ui.messages import MATCHES_A_PAGE, Records, Stored
from pocket_cricket.ui.settings import Mode, Settings

from . import rows
from .database import Kind, Name
from .summary import Summary, summary_from

WON, LOST, TIED = range(3)


class Read(Protocol):
    def __call__(self, table: Kind, before: int | None = None) -> Iterator[tuple[Name, str]]:
        """Names and values, the greatest name first."""


def settings(read: Read) -> Settings:
    return rows.settings_from(read(Kind.SETTINGS))


def left_behind(read: Read) -> Stored:
    notes = dict(read(Kind.NOTES))
    in_hand = json.loads(notes.get("in hand", "null"))
    return Stored(
        settings=settings(read),
        in_hand=in_hand and sheet(read, in_hand),
        ticket=rows.ticket_from(notes.get("ticket", "null")),
        last_id=next((int(number) for number, _ in read(Kind.MATCHES)), 0),
        habits={str(name): habits for name, habits in read(Kind.HABITS)},
    )


def sheet(read: Read, number: int) -> Sheet | None:
    latest = _sheets(islice(read(Kind.MATCHES, number + 1), 1))
    return next((sheet for sheet in latest if sheet.id == number), None)


def browse(read: Read, before: int | None) -> list[Sheet]:
    begun = (sheet for sheet in _sheets(read(Kind.MATCHES, before)) if sheet.movers)
    return list(islice(begun, MATCHES_A_PAGE + 1))


def _sheets(saved: Iterable[tuple[Name, str]]) -> Iterator[Sheet]:
    for _, text in saved:
        with suppress(ValueError):  # only a bug could do that, and it must not stop the game from starting
            yield rows.sheet_from(json.loads(text))


def summaries(read: Read) -> list[Summary]:
    """The latest first."""
    return [summary_from(json.loads(text)) for _, text in read(Kind.MATCHES)]


def records(read: Read) -> Records:
    matches = summaries(read)
    finished = [match for match in matches if match.result]
    chased = [match for match in finished if match.result and match.result.by == "wickets"]

    def best_of_each_game(matches: list[Summary], innings: slice) -> dict[Game, Sheet]:
        # In this order the greatest comes last, and of equals, the one that got there first.
        ranked = sorted(matches, key=lambda match: max(total.runs for total in match.totals[innings]))
        best = {match.rules.game: match.id for match in ranked}
        return {game: found for game, number in best.items() if (found := sheet(read, number))}

    def latest_urn(mode: Mode) -> list[Sheet]:
        own = [
            match for match in matches if match.series and Mode.of(match.rules.game, match.real_dice) is mode
        ]
        latest = max((match.series or 0 for match in own), default=0)
        return [
            found for match in reversed(own) if match.series == latest and (found := sheet(read, match.id))
        ]

    return Records(
        rivalries=_rivalries(finished),
        levels=_levels(finished),
        highest=best_of_each_game(finished, slice(0, 2)),
        chases=best_of_each_game(chased, slice(1, 2)),
        urns={mode: latest_urn(mode) for mode in Mode},
    )


def _outcome(match: Summary, side: Side) -> int:
    assert match.result is not None
    if match.result.winner is None:
        return TIED
    return WON if match.result.winner is side else LOST


def _rivalries(finished: list[Summary]) -> dict[tuple[str, str], list[int]]:
    """One name in another letter case is one rival, spelt as it last was."""
    spellings: dict[str, str] = {}
    tallies: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0, 0])
    for match in finished:
        if not match.computer:
            home, away = (spellings.setdefault(n.casefold(), n) for n in (match.rules.home, match.rules.away))
            if home.casefold() <= away.casefold():
                tallies[home, away][_outcome(match, Side.HOME)] += 1
            else:
                tallies[away, home][_outcome(match, Side.AWAY)] += 1
    return dict(sorted(tallies.items(), key=lambda item: -sum(item[1])))


def _levels(finished: list[Summary]) -> dict[tuple[Game, Level], list[int]]:
    tallies = {(game, level): [0, 0, 0] for game in Game for level in Level}
    for match in finished:
        if match.computer and match.level:
            tallies[match.rules.game, match.level][_outcome(match, match.computer.other)] += 1
    return {key: tally for key, tally in tallies.items() if any(tally)}
