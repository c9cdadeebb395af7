"""The rows of format 3, as today's. Converting a row that is already today's leaves it as it is."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pocket_cricket.engine.name_notation import QUOTED, read_name, write_line_up

from .database import Kind, Rows

_LINE_UP = re.compile(rf'(?<=batters=)\[((?:{QUOTED}|[^]"])*)\]')


def convert(rows: Rows) -> Rows:
    return {
        (kind, name): json.dumps(sheet_fields(json.loads(value)), separators=(",", ":"))
        if kind is Kind.MATCHES
        else value
        for (kind, name), value in rows.items()
    }


def sheet_fields(fields: Mapping[str, Any]) -> dict[str, Any]:
    """That format left names such as Mum and Dad unquoted in a line-up."""

    def requote(line_up: re.Match[str]) -> str:
        return write_line_up(map(read_name, re.findall(rf"{QUOTED}|[^ ,][^,]*", line_up[1])))

    return {**fields, "notation": _LINE_UP.sub(requote, fields["notation"])}
