"""Folders of saved matches to measure against: a household's, with a stranger now and then."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from pocket_cricket.common.messages import Bookmark
from pocket_cricket.common.presets import PEOPLE
from pocket_cricket.common.settings import Settings
from pocket_cricket.contests.urn import UrnMatch
from pocket_cricket.engine import notation, players
from pocket_cricket.engine.dice import Die, Roll
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.match import Match, Move
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import person
from pocket_cricket.records.summary import summarise
from pocket_cricket.store import cache, database, rows
from pocket_cricket.store import sheets as sheet_rows
from pocket_cricket.store.database import RowKind
from pocket_cricket.store.store import Store
from pocket_cricket.table.scoresheet import Mode, Mover, Style
from pocket_cricket.table.sheet import Sheet

DIFFERENT = 300  # matches, which then repeat under other numbers
STRANGER_EVERY = 100
FORMAT_2 = """
    PRAGMA user_version = 2;
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY, notation, movers, computer, pick, level, quick, real_dice, series
    );
    CREATE TABLE settings (name PRIMARY KEY, value);
    CREATE TABLE habits (name PRIMARY KEY, habits);
    CREATE TABLE in_hand (id);
"""


def fill(folder: Path, count: int, in_hand: bool) -> None:
    """Save `count` finished matches, the last five as an Urn, and then perhaps one that is under way."""
    rng = Random(1)
    sheets = [_played(rng, number) for number in range(min(count, DIFFERENT))]
    saved = dict(_repeated([sheet_rows.sheet_fields(sheet) for sheet in sheets], count - 5))
    for number in range(count - 4, count + 1):
        urn = sheet_rows.sheet_fields(replace(sheets[2], id=number, occasion=UrnMatch(count - 4)))
        saved[RowKind.MATCHES, number] = rows.to_json(urn | {"order": number})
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


def fill_as_format(folder: Path, version: int, count: int) -> None:
    """Save `count` finished matches as an earlier release did."""
    rng = Random(1)
    matches = [_as_format(_played(rng, number), version) for number in range(DIFFERENT)]
    if version == 2:
        with closing(sqlite3.connect(folder / "matches.db")) as db, db:
            db.executescript(FORMAT_2)
            for number in range(1, count + 1):
                row = matches[number % DIFFERENT] | {"id": number}
                db.execute(f"INSERT INTO matches VALUES ({', '.join('?' * len(row))})", [*row.values()])
        return
    database.make_anew(folder / "matches.db", _repeated(matches, count), version=version)
    with closing(sqlite3.connect(folder / "matches.db")) as db:
        db.executescript(f"DROP TABLE summaries; PRAGMA application_id = {int.from_bytes(b'PCkt')}")


def _as_format(sheet: Sheet, version: int) -> dict[str, object]:
    today, text = sheet_rows.sheet_fields(sheet), notation.write(sheet.match, say_who=False)
    row = {key: today[key] for key in ("id", "notation", "movers", "computer", "pick", "level")}
    row |= {"notation": text, "quick": False, "real_dice": False, "series": None}
    if version < 4:
        row["notation"] = text.replace(" computer=away", "")
        return row if version == 2 else row | {"opponent": sheet.computer}
    flags = "super_over tie_counted to_beat stop finish guessed remote public untold"
    summary = json.loads(cache.write_summary(summarise(sheet), ""))  # as large as that format's own
    return row | dict.fromkeys(flags.split()) | {"seats": today["seats"], "summary": summary}


def _repeated(matches: list[dict[str, object]], count: int) -> Iterator[tuple[database.Key, str]]:
    """Rows for these matches over and over, with a new stranger each time."""
    for number in range(1, count + 1):
        text = rows.to_json(matches[number % len(matches)] | {"id": number, "order": number})
        yield (RowKind.MATCHES, number), text.replace("Stranger", f"Guest{number}")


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
