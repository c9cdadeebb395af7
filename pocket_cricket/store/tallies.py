"""The records as the saves hold them: each table is a list of its keys and values."""

from collections.abc import Mapping
from typing import Any

from pocket_cricket.computer.stars import Star
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Game, Side
from pocket_cricket.engine.scoreboard import Total
from pocket_cricket.table.records import Career, Mark, Records, Tally
from pocket_cricket.table.tour import Progress


def records_fields(records: Records) -> dict[str, object]:
    return {name: list(table.items()) for name, table in vars(records).items()}


def records_from(fields: Mapping[str, Any]) -> Records:
    return Records(
        {player: Name(name) for player, name in fields["names"]},
        {(one, other, Game(game)): Tally(*tally) for (one, other, game), tally in fields["rivalries"]},
        {
            (player, Game(game)): Career(
                runs, outs, highest and tuple(highest), wickets, best and tuple(best)
            )
            for (player, game), (runs, outs, highest, wickets, best) in fields["careers"]
        },
        _marks(fields["highest"]),
        _marks(fields["chases"]),
        {Game(game): tuple(score) for game, score in fields["top_scores"]},
        {(Game(game), real_dice, solo): tuple(ids) for (game, real_dice, solo), ids in fields["contests"]},
        {(player, Game(game)): tuple(won) for (player, game), won in fields["finishes"]},
        {
            (player, stop): Progress(tuple(map(Star, stars)), failures)
            for (player, stop), (stars, failures) in fields["tour"]
        },
        {(Game(game), real_dice): match_id for (game, real_dice), match_id in fields["left"]},
    )


def _marks(rows: list[Any]) -> dict[Game, Mark]:
    return {
        Game(game): Mark(by, Total(Side(side), *figures), all_out)
        for game, (by, (side, *figures), all_out) in rows
    }
