"""Reads a file of an earlier format as today's rows."""

import sqlite3
from contextlib import closing
from pathlib import Path

from . import database, version_2, version_3
from .database import Kind, Rows, Unsound


def read_older(path: Path) -> Rows:
    """Every row, upgraded. Raises one of `FAULTS` if the file is not wholly sound."""
    rows: dict[tuple[Kind, database.Name], str] = {}
    with closing(database.connect(path)) as db:
        db.execute("BEGIN")
        database.check_structure(db)
        if database.pragma(db, "user_version") == 3:
            return upgraded({(kind, name): value for kind in Kind for name, value in database.read(db, kind)})
        db.row_factory = sqlite3.Row
        try:
            for table in version_2.TABLES:
                for row in db.execute(f"SELECT * FROM {table}"):
                    rows |= version_2.convert(table, dict(row))
        except version_3.NONSENSE as error:
            raise Unsound(repr(error)) from error
    return upgraded(rows)


def upgraded(rows: Rows) -> Rows:
    """Rows that are already today's are left as they are, so a mixture from two files is safe."""
    has_settings = any(kind is Kind.SETTINGS for kind, _ in rows)
    if has_settings and (Kind.SETTINGS, "typed_names") not in rows:
        rows = {**version_2.later_settings(rows), **rows}
    return version_3.convert(rows)
