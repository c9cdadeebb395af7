"""Format 3 to format 4. Format 3 knew only a side's name and line-up, which the computer borrowed."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from pocket_cricket.engine.name_notation import write_line_up, write_name
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import COUNTRIES

from ..rows import NONSENSE
from .plain import ELEVENS, SIDES, Fields, Written, movers_by_side, real_people

COMPUTERS = {"village": Name("Village XI"), "test": Name("Test XI"), "legend": Name("Legend")}
ADDED = ("guessed", "remote", "public", "untold", "super_over", "tie_counted", "to_beat", "stop", "finish")
NOT_FOR_TEAMS = "Lions,Roos,Mum,Dad,Gran,Grandad,Big Sis,Big Bro,Wee Sis,Wee Bro,Auntie,Uncle,Champ,Ace"


def match(old: Fields) -> Fields:
    if "seats" in old:
        return old
    written, opponent = Written.of(old["notation"]), old.get("opponent")
    names = {side: Name(person(written.name(side).spelt)) for side in SIDES}
    line_ups = {side: _each_different(written.line_up(side)) for side in SIDES}
    if old.get("remote") and [*line_ups.values()] == [[names["away"]], [names["home"]]]:  # two namesakes
        line_ups = {side: [name] for side, name in names.items()}
    if names["home"] == names["away"]:  # two spellings that are now one name
        names["away"] = names["away"].apart_from({names["home"], *line_ups["home"]})
        line_ups["away"] = [names["away"] if name == names["home"] else name for name in line_ups["away"]]
    if opponent:
        faces_the_roos = ELEVENS["Roos"] in [line_ups[side] for side in SIDES if side != opponent]
        names[opponent], line_ups[opponent] = (
            COMPUTERS[old["level"]],
            ELEVENS["Lions" if faces_the_roos else "Roos"],
        )
        written.options["computer"] = opponent
    for side in SIDES:
        written.options[side] = write_name(names[side].spelt)
        if line_ups[side]:
            written.options[f"{side}batters"] = write_line_up(*map(str, line_ups[side]))
    seats = "".join(_seats(movers_by_side(str(written), old["movers"]), opponent))
    return dict.fromkeys(ADDED) | old | {"notation": str(written), "seats": seats, "order": old["id"]}


def settings(old: Fields) -> Fields:
    """A line-up becomes a team of the real people in it, and each side a player."""
    new = {name: value for name, value in old.items() if name != "line_ups"}
    players: dict[Name, Fields] = {}
    with suppress(*NONSENSE):
        for side_name, batters in old["line_ups"].items():
            if members := real_people(_each_different(batters)):
                teams = [player for player in players.values() if player["kind"] == "team"]
                players.setdefault(Name(side_name), _player(Name(side_name), members, teams))
        by_members = {
            frozenset(player["line_up"]): player for player in players.values() if player["kind"] == "team"
        }
        new["teams"] = list(by_members.values())
    for side in SIDES:
        with suppress(*NONSENSE):
            if isinstance(old[side], str):
                new[side] = players.get(Name(old[side])) or _player(
                    Name(old[side]), [Name(person(old[side]))], ()
                )
    with suppress(*NONSENSE):
        if new["home"] is not old["home"]:
            new["away"] = _apart(new["away"], new["home"])
    return new


def person(name: str) -> str:
    """The name, with a number if it has become the computer's."""
    return Name(name).apart_from(COMPUTERS.values()).spelt


def _seats(moves: Iterable[dict[str, str]], seat: str | None) -> Iterator[str]:
    """The computer had a seat from its first move there until a person's."""
    for letters in moves:
        if seat in letters:
            seat = None
        seat = next((side for side, letter in letters.items() if letter == "c"), seat)
        yield seat[0] if seat else "-"


def _each_different(spellings: Iterable[str]) -> list[Name]:
    """A few names that were different then are the same now, or are the computer's."""
    names: list[Name] = []
    for spelt in spellings:
        names.append(Name(person(spelt)).apart_from(names))
    return names


def _player(name: Name, members: list[Name], others: Iterable[Fields]) -> Fields:
    if len(members) == 1:
        (name,) = members
        line_up = ELEVENS.get(name.spelt, [] if name in COUNTRIES else members)
        return {"kind": "person", "name": name.spelt, "line_up": list(map(str, line_up))}
    taken = {
        *members,
        *COMPUTERS.values(),
        *map(Name, [*NOT_FOR_TEAMS.split(","), *(o["name"] for o in others)]),
    }
    return {"kind": "team", "name": name.apart_from(taken).spelt, "line_up": list(map(str, members))}


def _apart(away: Fields, home: Fields) -> Fields:
    """The away side, less anybody who is in the home side too."""
    theirs, ours = (
        list(map(Name, p["line_up"] if p["kind"] == "team" else [p["name"]])) for p in (home, away)
    )
    staying = [name for name in ours if name not in theirs]
    if staying == ours:
        return away
    return _player(
        Name(away["name"]), staying or [Name("Lions" if Name("Roos") in theirs else "Roos")], [home]
    )
