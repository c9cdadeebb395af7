"""What can be asked of the saves. Each query is given a `Reader`."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from pocket_cricket.common.messages import MATCHES_A_PAGE
from pocket_cricket.records.summary import Summary, summarise
from pocket_cricket.table.sheet import Sheet

from . import cache
from .database import RowKind, RowName, Unreadable
from .reader import Reader
from .sheets import sheet_from


def sheet(saves: Reader, number: int) -> Sheet | None:
    text = saves.get(RowKind.MATCHES, number)
    return None if text is None else read_match(number, text)


def sheets(saves: Reader, numbers: Iterable[int]) -> list[Sheet]:
    return [found for number in numbers if (found := sheet(saves, number))]


def browse(saves: Reader, beyond: int | None = None, newer: bool = False) -> list[Sheet]:
    """The answer to a `Browse`."""
    if newer:
        last = next((int(number) for number, _ in saves.scan(RowKind.MATCHES)), 0)
        found = (sheet(saves, number) for number in range((beyond or 0) + 1, last + 1))
    else:
        found = (read_match(*row) for row in saves.scan(RowKind.MATCHES, beyond))
    page = list(islice((each for each in found if each and each.begun), MATCHES_A_PAGE + 1))
    return page if page or beyond is None else browse(saves, None, newer)


def contest(saves: Reader, series: int) -> list[Sheet]:
    """The matches of any series, in order. This reads the summary of every match since its first."""
    since = takewhile(lambda match: match.id >= series, _summaries(saves))
    return sheets(saves, sorted(match.id for match in since if match.occasion.series == series))


def summaries(saves: Reader) -> list[Summary]:
    """Every match, the latest first."""
    return list(_summaries(saves))


def summary(saves: Reader, number: int) -> Summary | None:
    text = saves.get(RowKind.MATCHES, number)
    return None if text is None else _summary(saves, number, text)


def cached_summary(saves: Reader, number: int, match_row: str) -> Summary | None:
    return cache.read_summary(saves.get(RowKind.SUMMARIES, number) or "", number, match_row)


def read_match(number: RowName, text: str) -> Sheet:
    """Raises `Unreadable`, which has the store mend the file and say what was lost."""
    try:
        return sheet_from(json.loads(text))
    except ValueError as error:
        raise Unreadable(f"match {number} cannot be read: {error}") from error


def _summaries(saves: Reader) -> Iterator[Summary]:
    return (_summary(saves, int(number), text) for number, text in saves.scan(RowKind.MATCHES))


def _summary(saves: Reader, number: int, text: str) -> Summary:
    return cached_summary(saves, number, text) or summarise(read_match(number, text))
