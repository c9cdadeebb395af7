import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from player import names, played
from pocket_cricket.common.presets import PEOPLE
from pocket_cricket.engine import scorebook, scorecard
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.name_notation import infer_player, read_line_up, write_line_up
from pocket_cricket.engine.names import BadName, Name
from pocket_cricket.engine.notation import NotationError, read, write
from pocket_cricket.engine.players import LIONS, MADE_UP_ELEVENS, ROOS
from pocket_cricket.engine.rules import Game, Rules, Side
from pocket_cricket.online import messages, protocol
from pocket_cricket.ui.draw import postcard
from pocket_cricket_device.cli import main

NAMED = "dice wickets=2 homebatters=[Ann, Bob] awaybatters=[Cat] K6 K1 bat R2 A3 R1 R2 C2 K1 R1 R2 A1 R2 A3"


def order(text):
    return [str(batter.name) for batter in scorebook.batters(read(text), 0)]


def test_a_short_line_up_goes_round_again():
    assert order("hand homebatters=[Ann, Bob] 2-4 bat 1-1 1-1") == ["Ann", "Bob", "Ann"]
    assert order("dice homebatters=[Ann, Bob, Cat] K6 K1 bat R1 R1 R2 C2 K1 R1") == [
        "Ann",
        "Bob",
        "Cat",
        "Ann",
        "Cat",
    ]


def test_two_people_take_it_in_turns():
    assert order("dice homebatters=[Ann, Bob] K6 K1 bat R2 C2 K1 R1 R1 R1") == ["Ann", "Bob", "Ann", "Bob"]


def test_a_line_up_of_one_keeps_the_strike():
    (ann,) = scorebook.batters(read("dice homebatters=[Ann] K6 K1 bat" + " R2 C2 K1" * 7), 0)
    assert (ann.runs, ann.balls) == (7, 7)


@settings(max_examples=25)
@given(st.sampled_from(Game), st.integers(1, 11), st.integers())
def test_nobody_is_at_both_ends_and_names_change_no_score(game, size, seed):
    plain = played(Rules.standard(game), seed, 999)
    named = plain.under(
        replace(plain.rules, home=infer_player(LIONS, PEOPLE[:size]), away=infer_player(ROOS, PEOPLE[-size:]))
    )
    assert (named.innings, named.result) == (plain.innings, plain.result)
    for match in named.rewind():
        assert len({batter.name for batter in match.crease.batters}) == len(match.crease.batters)
    for index, innings in enumerate(named.innings):
        assert sum(batter.runs for batter in scorebook.batters(named, index)) == innings.runs - innings.extras


@pytest.mark.parametrize(
    "written",
    [
        "homebatters=[Ann, Mary Jo, O'Neil]",
        'HomeBatters = ["Ann","Mary Jo","O\'Neil"]',
        "homebatters=[Ann,\xa0Mary\xa0Jo, O'Neil]",
        "homebatters=[Ann, Mary Jo,\n O'Neil\n]",
        "homebatters=[Ann; Mary Jo; O'Neil]",
        "homebatters=[Ann\tMary Jo\tO'Neil]",
        "homebatters=[Ann\uff0cMary Jo\uff0cO'Neil]",
        "homebatters=[1. Ann, 2) Mary Jo, 3.O'Neil]",
        'homebatters=[\n- Ann\n* "Mary Jo"\n• O\'Neil\n]',
        'homebatters=["Ann" "Mary Jo" "O\'Neil"]',
        "homebatters=[ Ann , “Mary Jo”, O'Neil, ]",
        "homebatters=[\r\n  Ann  # opens [always]\r\n  Mary Jo\r\n  O'Neil\r\n]",
    ],
)
def test_a_line_up_reads_as_people_write_it(written):
    assert read(f"dice {written} K6").rules.home.line_up == names("Ann", "Mary Jo", "O'Neil")


def is_a_name(text):
    try:
        return Name.typed(text).spelt == text
    except BadName:
        return False


@settings(max_examples=60)
@given(st.lists(st.text(' ,;#"“”[]\\=aé1', max_size=5).filter(is_a_name), max_size=4, unique=True))
def test_any_line_up_survives_being_written(spellings):
    rules = Rules.standard(Game.HAND).with_player(Side.AWAY, infer_player(ROOS, names(*spellings)))
    assert read(write(Match(rules))).rules == rules


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("homebatters=Ann,Bob", r"written like homebatters=\[Ann, Mary Jo\]"),
        ("homebatters=[Ann, Bob K6 K1", "written like"),
        ("homebatters=[Ann, ann]", "ann is in the line-up twice"),
        ("homebatters=[Ann, Bartholomew Jo]", "at most 12 characters"),
        ('homebatters=[Jo "JJ" Li]', "quote a whole name or none of it"),
        ("homebatters=[Jo “JJ” Li, Bob]", "quote a whole name or none of it"),
        ("homebatters=['Ann', 'Bob']", "with double quotes"),
        ("homebatters=[\u2018Ann\u2019]", "with double quotes"),
        ("homebatters=[Li, J; Wu, K]", "the same separator"),
        ("homebatters=[Li, Jo\nWu, Bo]", "the same separator"),
        ('homebatters=["Jo ""JJ"" Li", Bo]', "quote a whole name or none of it"),
        ("homebatters=['Li, Jo', Bo]", "with double quotes"),
        ("homebatters=[1, Ann, 2, Bob]", "leave out the numbers"),
        ("homebatters=[Ann, Bob #7, Cat\n]", "starts a comment"),
        *(
            (f"homebatters=[{names}]", "put commas between names")
            for names in (
                "Ann Bob Cat",
                "Ann, Bob and Cat",
                "Al, and Bo",
                "Al & Bo",
                "Al/Bo",
                "Al:Bo",
                "1.Al 2.Bo",
                "Al - Bo",
                "Al  Bo",
            )
        ),
        ("homebatters=[a,b,c,d,e,f,g,h,i,j,k,l]", "at most 11 batters"),
        ('homebatters=["\\u001b"]', "does not print"),
        ("K6 homebatters=[Ann]", "before the toss"),
        ("homebatters=[\nAnn\n]\nG4", "line 4: G4"),
    ],
)
def test_a_wrong_line_up_is_refused_with_its_cause(written, cause):
    with pytest.raises(NotationError, match=cause):
        read(f"dice {written}")


def test_notation_with_no_line_up_has_numbers_and_may_have_brackets_in_a_name():
    match = read("dice home=[x] K6 K1 bat R1")
    assert "  No. 1  bowled               0 (1)" in scorecard.as_text(match)
    assert (match.rules.home.name.spelt, scorecard.as_data(match)["innings"][0]["batters"][0]["name"]) == (
        "[x]",
        None,
    )


def test_every_card_has_the_names(player, capsys):
    match = player.sit(NAMED).match
    assert "Top score: Cat, 10*" in player.frame.words
    assert player.choose("Card").frame.words[2:5] == ["Ann", "bowled", "6 off 2"]
    assert {"Ann", "Bob", "Cat"} <= set(postcard.lay_out(match).words)
    assert [batter["name"] for batter in scorecard.as_data(match)["innings"][0]["batters"]] == ["Ann", "Bob"]
    main(["history", "--data", str(player.data)])
    main(["history", "last", "--data", str(player.data)])
    printed = capsys.readouterr().out
    assert all(each in printed for each in ("Cat made 10*", "Bob    bowled", "Top score: Cat, 10*"))


def test_a_wicket_says_who_how_and_for_how_many(player):
    player.sit("dice homebatters=[Ann, Bob, Cat] K6 K1 bat R2 A3")
    assert "Ann to face, on 6" in player.frame.words
    assert player.roll("R2", "C5", "W3").frame.words[2:5] == ["OUT! lbw", "Ann made 6", "Roos: roll 1 red"]
    assert player.after(1).frame.words[2:5] == ["OUT! lbw", "Ann made 6", "Cat to face, on 0"]
    assert "Cat: roll 2 or 5" in player.roll("R2").frame.words


def test_the_longest_line_up_fits_a_message():
    longest = names(*(chr(0x1F600 + n) * 12 for n in range(12)))
    team = infer_player(longest[0], longest[1:])
    rules = replace(read("dice overs=20 rules=tactical").rules, home=team, away=team)
    text = protocol.signed(messages.Create(protocol.write_rules(rules)), team, "k" * 64).text
    assert len(text.encode()) <= protocol.LARGEST_MESSAGE
    assert protocol.player_in(messages.read_from_player(text)) == team


@pytest.mark.parametrize("batters", ["Ann", [1], ["Ann", "ANN"], [""], ["\x1b"], list("abcdefghijkl"), None])
def test_a_wrong_line_up_on_the_wire_is_malformed(batters):
    with pytest.raises(messages.Malformed, match="batters"):
        protocol.player_in(
            messages.read_from_player(json.dumps({"type": "knock", "name": "Us", "batters": batters}))
        )


@given(st.lists(st.text("Aand 1.&/'\"#,;[]-\\“\u3001", min_size=1, max_size=12), max_size=3))
def test_any_line_up_reads_back_as_it_was_written(names):
    assert read_line_up(write_line_up(*names)[1:-1]) == names


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ("", "person"),
        ("awaybatters=[mum] away=Mum", "person"),
        (f"awaybatters=[{', '.join(map(str, MADE_UP_ELEVENS[ROOS]))}]", "person"),
        ('away="Ann\'s XI"', "person"),
        ("away=Ann awaybatters=[Ann, Bob]", "team"),
        ("computer=away away=Legend awaybatters=[Ann, Bob]", "computer"),
    ],
)
def test_the_notation_says_who_plays_each_side(options, kind):
    match = read(f"dice {options}")
    assert scorecard.as_data(read(write(match)))["players"] == {"home": "person", "away": kind}


def test_a_team_takes_the_overs_in_turn_and_every_card_has_their_figures(player):
    overs = "R3 R1 R1 R2 A2 G6 W4" + " R2 A1" * 3 + " R2 A3 R1" + " R2 C1" * 4 + " R1"
    match = player.sit(f"dice awaybatters=[Dev, Eve] K6 K1 bat {overs}").match
    assert scorecard.as_data(match)["innings"][0]["bowlers"] == [
        {"name": "Dev", "balls": 7, "runs": 13, "wickets": 2},
        {"name": "Eve", "balls": 6, "runs": 6, "wickets": 1},
    ]
    assert "Bowling: Dev 2 for 13 (1.1 overs)" in scorecard.as_text(match)
    assert {"Eve", "1 for 6"} <= set(postcard.lay_out(match).words)
    assert "Dev: roll 1 red" in player.frame.words
    assert "Eve | 1.0 ov | 1 for 6" in player.umpire().choose("Card").turn(2).text
