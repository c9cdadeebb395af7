"""Format 4 to format 5. Format 4 had a flag for each kind of match, and did not say who was real."""

import re
from contextlib import suppress
from functools import lru_cache

from pocket_cricket.engine.name_notation import write_line_up
from pocket_cricket.engine.names import Name

from ..rows import NONSENSE
from .plain import SIDES, Fields, Written, real_people

MOST_MOVES = 10_000
KEPT = ("id", "order", "movers", "seats", "level", "computer", "pick")


class History:
    """What the settings and the matches so far tell of later matches, and of the teams worth keeping."""

    def __init__(self, settings: Fields, in_hand: str = "null") -> None:
        self.in_hand = in_hand  # that match's id, as JSON
        self.picked: set[frozenset[Name]] = set()  # as teams, and so of real people
        self.played: set[frozenset[Name]] = set()
        self.ties: dict[object, Fields] = {}  # the last between two sides, as a super over would name it
        self.last_on_tour: Written | None = None
        with suppress(*NONSENSE):
            self.picked = {_members(team["line_up"]) for team in settings["teams"]}


def match(old: Fields, history: History) -> Fields:
    written = Written.of(old["notation"])
    history.played |= {_members(written.line_up(side)) for side in SIDES if old["movers"]}
    if "occasion" in old:
        return old
    for side in SIDES:
        _say_who_is_real(written, side, old, history)
    if old["stop"] and old["movers"]:
        history.last_on_tour = written
    new: Fields = {key: old[key] for key in KEPT} | {
        "notation": str(written),
        "style": "scorer" if old["real_dice"] else "quick" if old["quick"] else written.game,
        "occasion": _occasion(old, written, history),
        "online": old["remote"] and {"side": _other(old["remote"]), "public": bool(old["public"])},
        "guessed": bool(old["guessed"]),
        "clock_notice": old["untold"],
    }
    own = written.options.get("computer")
    if (
        own
        and old["computer"] != own
        and new["occasion"].get("occasion", new["occasion"])["kind"] != "friendly"
    ):
        new |= {"computer": own, "pick": None}  # in a contest it has its own seat back
    return new


def within_the_limit(old: Fields) -> Fields:
    """Format 5 has a limit on moves, at which a match is drawn. The file that is kept has any beyond it."""
    if len(movers := old["movers"].split()) <= MOST_MOVES:
        return old
    written = Written.of(old["notation"])
    cut = {"notation": str(written._replace(moves=written.moves[:MOST_MOVES])), "pick": None, "untold": None}
    cut["movers"] = " ".join(movers[:MOST_MOVES])
    return old | cut | ({"seats": old["seats"][:MOST_MOVES]} if "seats" in old else {})


def settings(old: Fields, history: History) -> Fields:
    """Each player says who its members are. Teams that Shuffle made, and that never played, are dropped."""
    new = dict(old)
    for side in SIDES:
        with suppress(*NONSENSE):
            new[side] = _with_members(old[side])
    with suppress(*NONSENSE):
        new["teams"] = [
            _with_members(team)
            for team in old["teams"]
            if "members" in team or _members(team["line_up"]) in history.played or _was_named(team)
        ]
    if history.last_on_tour:  # the Tour used to follow the home side
        new["tourist"] = _home_side(history.last_on_tour)
    return new


def _say_who_is_real(written: Written, side: str, old: Fields, history: History) -> None:
    options, name, is_solo = written.options, written.name(side), written.options.get("innings") == "1"
    line_up = [name] if is_solo and side == "home" else list(map(_name, written.line_up(side)))
    if not line_up or options.get("computer") == side:
        return
    people = line_up if is_solo or frozenset(line_up) in history.picked else real_people(line_up) or [name]
    if old["public"] and people == [name]:  # the server had numbered batters, whatever this end recorded
        del options[f"{side}batters"]
    else:
        options[f"{side}batters"] = write_line_up(*map(str, line_up))
        options[f"{side}people"] = write_line_up(*map(str, people))


def _occasion(old: Fields, written: Written, history: History) -> Fields:
    if written.options.get("innings") == "1":
        details = {"best_so_far": old["to_beat"], "is_super_over": bool(old["super_over"])}
        return {"kind": "everyone bats", "first_id": old["series"], **details}
    occasion: Fields = {"kind": "friendly"}
    if old["stop"]:
        occasion = {"kind": "tour", "stop": old["stop"], "any_two_pass": True}
    elif old["series"]:
        occasion = {"kind": "urn", "first_id": old["series"]}
    elif old["finish"]:
        occasion = {"kind": "famous finish", "title": old["finish"]}
    sides = written.game, written.name("home"), written.name("away"), old["series"]
    rules = str(written._replace(moves=[]))
    tie = {"kind": "super over", "settles": old["id"], "occasion": occasion, "rules": rules}
    counts = ["HEAD_TO_HEAD", "CONTEST"]
    # A super over with no moves was forgotten, unless it was in hand or in a series.
    if old["super_over"] and (old["movers"] or old["series"] or str(old["id"]) == history.in_hand):
        occasion = history.ties.get(sides, tie | {"counts_towards": counts})
        counts = [flag for flag in occasion["counts_towards"] if old["tie_counted"] or flag == "CONTEST"]
        occasion = occasion | {"counts_towards": counts}
        tie = occasion | {"settles": old["id"]}
    result = (old.get("summary") or {}).get("result")
    if result and result[1] == "tie" and not (old["stop"] or old["remote"]):
        own = written.options.get("computer")
        was_thrown = own and set(old["seats"]) != {own[0]}
        history.ties[sides] = tie | {"counts_towards": [] if was_thrown else counts}
    return occasion


def _home_side(written: Written) -> Fields:
    name, people = str(written.name("home")), written.line_up("home", "people")
    members = [] if _members(people) <= {_name(name)} else people
    kind = "team" if members else "person"
    return {"kind": kind, "name": name, "line_up": written.line_up("home"), "members": members}


def _with_members(player: Fields) -> Fields:
    return {"members": player["line_up"] if player["kind"] == "team" else []} | player


def _was_named(team: Fields) -> bool:
    automatic = [f"{member}'s XI" for member in team["line_up"]]
    return not (team["name"] in automatic or re.fullmatch(r"Team \d+", team["name"]))


def _members(line_up: list[str]) -> frozenset[Name]:
    return frozenset(map(_name, line_up))


def _other(side: str) -> str:
    return "away" if side == "home" else "home"


_name = lru_cache(256)(Name)
