"""The records as the saves hold them: each table is a list of rows, with its key first."""

from collections.abc import Mapping
from typing import Any

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine import notation
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import Game, Side
from pocket_cricket.engine.scoreboard import Total
from pocket_cricket.table.records import Career, Mark, Records, Tally
from pocket_cricket.table.summary import Score


def records_fields(records: Records) -> dict[str, object]:
    fields: dict[str, object] = {name: list(table.items()) for name, table in vars(records).items()}
    for name, marks in (("highest", records.highest), ("chases", records.chases)):
        fields[name] = [(mark.total, notation.write(Match(mark.rules))) for mark in marks.values()]
    return fields


def records_from(fields: Mapping[str, Any]) -> Records:
    return Records(
        dict(fields["spelt"]),
        {(one, other): Tally(*tally) for (one, other), tally in fields["rivalries"]},
        {(name, Game(game), Level(level)): Tally(*tally) for (name, game, level), tally in fields["levels"]},
        {
            (name, Game(game)): Career(runs, outs, Score(*best))
            for (name, game), (runs, outs, best) in fields["careers"]
        },
        _marks(fields["highest"]),
        _marks(fields["chases"]),
        {(Game(game), real_dice): tuple(ids) for (game, real_dice), ids in fields["urns"]},
    )


def _marks(rows: list[Any]) -> dict[Game, Mark]:
    marks = (
        Mark(Total(Side(side), *figures), notation.read(rules).rules) for (side, *figures), rules in rows
    )
    return {mark.rules.game: mark for mark in marks}
