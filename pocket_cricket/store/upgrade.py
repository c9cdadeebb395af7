"""Brings the rows of any released format up to today's."""

from . import version_2, version_3
from .database import Kind, Rows


def upgraded(rows: Rows) -> Rows:
    """Rows that are already today's are left as they are, so a mixture from two files is safe."""
    has_settings = any(kind is Kind.SETTINGS for kind, _ in rows)
    if has_settings and (Kind.SETTINGS, "typed_names") not in rows:
        rows = {**version_2.later_settings(rows), **rows}
    return version_3.convert(rows)
