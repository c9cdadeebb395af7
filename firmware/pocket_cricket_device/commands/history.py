"""`history`: lists the saved matches, and exports one."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from pocket_cricket.contests.base import Counts
from pocket_cricket.engine import notation, phrases, scorecard
from pocket_cricket.engine.players import TEST_XI
from pocket_cricket.records.summary import Summary
from pocket_cricket.store import queries
from pocket_cricket.store.database import FAULTS, Newer
from pocket_cricket.store.reader import Reader
from pocket_cricket.store.store import Store
from pocket_cricket.table.scoresheet import Scoresheet

from ..errors import UserError
from ..input_files import PNG_KEY
from . import options as given

T = TypeVar("T")


def main(options: Namespace) -> None:
    if options.match or options.format or options.output:
        export(given.data(options), options.match or "last", options.format, options.output)
    else:
        list_matches(given.data(options))


def _ask(data: Path, query: Callable[[Reader], T]) -> T:
    """All at once, so that a slow reader of our output does not keep a handheld from saving."""
    with closing(Store(data)) as saves:
        try:
            return saves.ask(query)
        except Newer:
            raise UserError(f"{saves.path} was saved by a newer version; upgrade to read it") from None
        except FAULTS as error:
            raise UserError(f"{saves.path}: {error}") from None


def list_matches(data: Path) -> None:
    lines = [_line(match) for match in reversed(_ask(data, queries.summaries)) if match.begun]
    print("\n".join(lines) or f"No matches are saved in {data}.")


def _line(match: Summary) -> str:
    rules = match.rules
    scores = ", ".join(
        f"{phrases.before_a_figure(rules.name(total.side))} {phrases.score(total, rules)}"
        for total in match.totals
    )
    sides = scores or f"{rules.home.name} v {rules.away.name}"
    notes = []
    forfeited = match.occasion.counts_towards(rules) & ~match.counts_towards
    if forfeited:
        notes.append("not counted head to head" if forfeited is Counts.HEAD_TO_HEAD else "does not count")
    if label := match.occasion.label(rules):
        notes.append(label)
    if top := match.top_score:
        notes.append(f"{top.name} made {phrases.runs(top.runs, top.outs)}")
    noted = f" ({', '.join(notes)})" if notes else ""
    return (
        f"{match.id:>4}  {rules.game}  {sides}: {phrases.standing(rules, match.totals, match.result)}{noted}"
    )


def export(data: Path, which: str, form: str | None, output: Path | None) -> None:
    if which == "last":
        sheet = next(iter(_ask(data, queries.browse)), None)
    elif which.isascii() and which.isdigit() and len(which) < 18:
        sheet = _ask(data, partial(queries.sheet, number=int(which)))
    else:
        raise UserError(f"{which}: give a match's number from `pocket-cricket history`, or last")
    if sheet is None:
        raise UserError(f"there is no match {which} in {data}")
    match = sheet.match
    absent = " and ".join(match.rules.name(side).spelt for side in sheet.handed_over)
    note = f"{TEST_XI} played for {absent}" if absent else ""
    form = form or ("png" if output and output.suffix.lower() == ".png" else "text")
    if form == "png":
        if not output or output.suffix.lower() != ".png":
            raise UserError("a PNG card needs --output FILE.png")
        _write_card(sheet, note, output)
        return
    # The card is all comments, so that the same text is the match in notation.
    card = "".join(
        f"# {line}".rstrip() + "\n" for line in scorecard.as_text(match, note, sheet.stand_ins()).splitlines()
    )
    text = f"{card}\n{notation.write(match)}\n" if form == "text" else f"{notation.write(match)}\n"
    if output:
        output.write_text(text, "utf-8")
    else:
        sys.stdout.write(text)


def _write_card(sheet: Scoresheet, note: str, output: Path) -> None:
    from PIL.PngImagePlugin import PngInfo

    from pocket_cricket.ui.draw.postcard import postcard

    info = PngInfo()
    info.add_itxt(PNG_KEY, notation.write(sheet.match))
    postcard(sheet.match, note, sheet.stand_ins()).save(output, "PNG", pnginfo=info, optimize=True)
