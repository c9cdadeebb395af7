"""Folders of saved matches to measure against: a household's, with a stranger now and then."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from pocket_cricket.contests.urn import UrnMatch
from pocket_cricket.engine import notation, players
from pocket_cricket.engine.dice import Die, Roll
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Match, Move
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import person
from pocket_cricket.store import database, rows
from pocket_cricket.store.database import Kind
from pocket_cricket.store.store import Store
from pocket_cricket.table.sheet import Mode, Mover, Sheet, Style
from pocket_cricket.ui.messages import Bookmark
from pocket_cricket.ui.presets import PEOPLE
from pocket_cricket.ui.settings import Settings

DIFFERENT = 300  # matches, which then repeat under other numbers
STRANGER_EVERY = 100


def fill(folder: Path, count: int, in_hand: bool) -> None:
    """Save `count` finished matches, the last five as an Urn, and then perhaps one that is under way."""
    rng = Random(1)
    sheets = [_played(rng, number) for number in range(min(count, DIFFERENT))]
    saved = dict(_repeated([rows.sheet_fields(sheet) for sheet in sheets], count - 5))
    for number in range(count - 4, count + 1):
        urn = rows.sheet_fields(replace(sheets[2], id=number, occasion=UrnMatch(count - 4)))
        saved[Kind.MATCHES, number] = rows.to_json(urn | {"order": number})
    database.make_anew(folder / "matches.db", saved.items())
    with closing(Store(folder)) as store:
        store.load()
        if in_hand:
            sheet = Sheet(count + 1, notation.read("dice"), Style.DICE)
            for move in notation.read("dice K6 K1 bat").moves:
                sheet = sheet.after(move, Mover.PERSON)
            store.save([sheet, Bookmark(sheet.id)])
        while store.check_some():
            pass


def _repeated(matches: list[dict[str, object]], count: int) -> Iterator[tuple[database.Key, str]]:
    """Rows for these matches over and over, with a new stranger each time."""
    for number in range(1, count + 1):
        text = rows.to_json(matches[number % len(matches)] | {"id": number, "order": number})
        yield (Kind.MATCHES, number), text.replace("Stranger", f"Guest{number}")


def _played(rng: Random, number: int) -> Sheet:
    home, away = rng.sample(PEOPLE, 2)
    stranger = number % STRANGER_EVERY == 1
    settings = Settings(home=person(home), away=person(Name("Stranger") if stranger else away))
    if number % 3 == 0 and not stranger:
        settings.away = players.computer(players.TEST_XI, settings.home)
    rules = settings.rules(Mode.HAND if number % 2 else Mode.DICE)
    sheet = Sheet(0, Match(rules), Style.of(rules.game), computer=rules.computer)
    while not sheet.match.result:
        movers = (Mover.COMPUTER if side is rules.computer else Mover.PERSON for side in sheet.match.to_move)
        sheet = sheet.after(_any_move(sheet.match, rng), *movers)
    return sheet


def _any_move(match: Match, rng: Random) -> Move:
    choice = rng.choice(match.choices)
    if isinstance(choice, Die):
        return Roll(choice, rng.randint(1, 6))
    return Picks(choice, rng.randint(1, 6)) if isinstance(choice, int) else choice
