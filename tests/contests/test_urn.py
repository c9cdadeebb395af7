"""The Urn: who has won it, what is played next, and its best player."""

from dataclasses import replace

import pytest

from player import names, sheet_of
from pocket_cricket.contests.super_over import super_over
from pocket_cricket.contests.urn import Urn, UrnMatch
from pocket_cricket.engine.rules import Side
from pocket_cricket.records.awards import players_of_the_series

URN = UrnMatch(1)
MOVES = {"H": "K6 K1 bat R2 A1 R1 R1", "A": "K6 K1 bowl R2 A1 R1 R1", "T": "K6 K1 bat R1 R1", "-": "K6"}
SUPER_OVERS = {"h": "R1 R1 R2 A1", "a": "R2 A1 R1 R1 R1 R1", "t": "R1 R1 R1 R1", "u": "R1", "0": ""}
TEAMS = "homebatters=[Ann, Al] awaybatters=[Bob, Bo]"


def series(letters):
    """Capitals are matches: a win for Home or Away, or a Tie. The rest are as in `SUPER_OVERS`."""
    sheets = []
    for number, letter in enumerate(letters, 1):
        if letter in MOVES:
            sheet = sheet_of(f"dice wickets=1 {MOVES[letter]}", occasion=URN)
        else:
            text = f"dice first=away overs=1 wickets=2 {SUPER_OVERS[letter]}"
            sheet = sheet_of(text, occasion=super_over(sheets[-1]).occasion)
        sheets.append(replace(sheet, id=number))
    return sheets


@pytest.mark.parametrize(
    ("letters", "winner", "due"),
    [
        ("HH", None, "match"),
        ("HHH", "home", "match"),
        ("AAA-", "away", 4),
        ("HHTT", None, "match"),
        ("HHTT-", "home", 5),
        ("HTTTT", None, "super over"),
        ("HTTTT0", None, 6),
        ("HTTTTu", None, 6),
        ("HTTTTt", None, "super over"),
        ("HTTTTa", None, None),
        ("HTTTTth", "home", None),
        ("HHTTT", "home", None),
        ("TaAA", "away", "match"),
    ],
)
def test_it_is_awarded_only_when_no_result_can_change_it(letters, winner, due):
    urn = Urn(series(letters))
    following = urn.next_match()
    kind = following and {"urn": "match"}.get(following.occasion.kind, following.occasion.kind)
    assert (urn.winner, getattr(following, "id", kind)) == (winner, due)


def play(player, letters, sides=""):
    for letter in letters:
        player.sit(f"dice wickets=1 {sides} {MOVES[letter]}", occasion=URN).choose("Urn")
    return player


def test_a_tied_fifth_match_leads_to_the_super_over_that_draws_the_series(player):
    assert "A super over to play" in play(player, "HTTTT").frame.words
    assert "win" not in player.text
    player.sit("hand 2-4").umpire().choose("Leave", "Leave")
    assert "A super over to play" in player.frame.words, "a game of something else forfeits nothing"
    player.choose("Play")
    for roll in SUPER_OVERS["a"].split():
        player.ready().roll(roll)
    assert "The series is drawn" in player.choose("Urn").frame.words
    assert player.frame.keys == (3, 6), "one person a side has no best player"


def test_an_earlier_tie_may_be_settled_or_played_past(player):
    assert play(player, "T").choose("Play").in_hand.sheet.occasion == URN
    assert player.umpire().choose("Leave", "Leave", "Super over").in_hand.sheet.occasion.settled_id == 1


def test_an_old_series_does_not_displace_the_current_one(player):
    player.sit("dice wickets=1 K6 K1 bat R1", occasion=URN).umpire().choose("Leave", "Leave")
    player.sit(f"dice wickets=1 {MOVES['H']}", occasion=UrnMatch(2)).choose(
        "Home", "More", "Records", "Matches"
    )
    player.pick(2).choose("Resume").ready().roll("R1")
    assert [sheet.id for sheet in player.urn("dice")] == [2]


def test_level_players_share_the_award(player):
    play(player, "TTTHA", TEAMS)
    assert {"Joint best: Ann", "Joint best: Bob"} <= {player.after(2.5).frame.words[6] for _ in range(3)}
    pages = [player.choose("Best player").frame.words[:4], player.turn().frame.words[:4]]
    assert pages == [
        ["Joint best player", page, name, "4 runs, 5 wickets"]
        for page, name in (("1/2", "Ann"), ("2/2", "Bob"))
    ]


def test_a_thrown_match_wins_nothing_and_earns_no_award():
    fair = sheet_of(f"dice wickets=1 homebatters=[Ann, Al] {MOVES['H']}", computer=Side.AWAY, occasion=URN)
    thrown = replace(fair, seats=(None,) * len(fair.seats))
    assert [Urn([sheet]).wins["home"] for sheet in (fair, thrown)] == [1, 0]
    assert [players_of_the_series([sheet]) for sheet in (fair, thrown)] == [[(*names("Ann"), 4, 1)], []]


def test_the_next_match_gives_a_bowl_to_whoever_had_none():
    rules = Urn([sheet_of(f"dice wickets=1 {TEAMS} {MOVES['H']}", occasion=URN)]).next_match().rules
    assert rules.home.people + rules.away.people == names("Al", "Ann", "Bo", "Bob")
