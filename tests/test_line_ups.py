import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ground import Ground
from player import Player, played
from pocket_cricket.engine import scorebook, scorecard
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.name_notation import read_line_up, write_line_up
from pocket_cricket.engine.notation import NotationError, read, write
from pocket_cricket.engine.rules import Game, Rules, RulesError, Side, tidy_name
from pocket_cricket.engine.sides import ELEVENS
from pocket_cricket.online import messages, protocol
from pocket_cricket.ui.draw import postcard
from pocket_cricket.ui.presets import PEOPLE
from pocket_cricket.ui.settings import Mode, Settings
from pocket_cricket_device.cli import main

NAMED = "dice wickets=2 homebatters=[Ann, Bob] awaybatters=[Cat] K6 K1 bat R2 A3 R1 R2 C2 K1 R1 R2 A1 R2 A3"


def order(text):
    return [batter.name for batter in scorebook.batters(read(text), 0)]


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


@settings(max_examples=60)
@given(st.sampled_from(Game), st.integers(1, 11), st.integers())
def test_nobody_is_at_both_ends_and_names_change_no_score(game, size, seed):
    plain = played(Rules.standard(game), seed, 999)
    named = plain.under(replace(plain.rules, home_batters=PEOPLE[:size], away_batters=PEOPLE[-size:]))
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
        "homebatters=[Ann; Mary Jo; O'Neil]",
        "homebatters=[Ann\tMary Jo\tO'Neil]",
        "homebatters=[Ann\uff0cMary Jo\u3001O'Neil]",
        "homebatters=[1. Ann, 2) Mary Jo, 3.O'Neil]",
        'homebatters=[\n- Ann\n* "Mary Jo"\n• O\'Neil\n]',
        'homebatters=["Ann" "Mary Jo" "O\'Neil"]',
        "homebatters=[ Ann , “Mary Jo”, O'Neil, ]",
        "homebatters=[\r\n  Ann  # opens [always]\r\n  Mary Jo\r\n  O'Neil\r\n]",
    ],
)
def test_a_line_up_reads_as_people_write_it(written):
    assert read(f"dice {written} K6").rules.home_batters == ("Ann", "Mary Jo", "O'Neil")


def is_a_name(text):
    try:
        return tidy_name(text) == text
    except RulesError:
        return False


@settings(max_examples=60)
@given(st.lists(st.text(' ,;#"“”[]\\=aé1', max_size=5).filter(is_a_name), max_size=4, unique=True))
def test_any_line_up_survives_being_written(names):
    rules = Rules.standard(Game.HAND).with_line_up(Side.AWAY, names)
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
        ("homebatters=[Li, J; Wu, K]", "either commas or semicolons"),
        *(
            (f"homebatters=[{names}]", "put commas between names")
            for names in (
                "Ann Bob Cat",
                "Ann, Bob and Cat",
                "Al, and Bo",
                "Al & Bo",
                "Al/Bo",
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
    assert (match.rules.home, scorecard.as_data(match)["innings"][0]["batters"][0]["name"]) == ("[x]", None)


def test_every_card_has_the_names(player, capsys):
    match = player.sit(NAMED).match
    assert "Top score: Cat, 10*" in player.frame.words
    assert player.choose("Card").frame.words[2:5] == ["Ann", "bowled", "6 (2)"]
    assert {"Ann", "Bob", "Cat"} <= set(postcard.lay_out(match).words)
    assert [batter["name"] for batter in scorecard.as_data(match)["innings"][0]["batters"]] == ["Ann", "Bob"]
    main(["history", "--data", str(player.data)])
    main(["history", "last", "--data", str(player.data)])
    printed = capsys.readouterr().out
    assert all(each in printed for each in ("Cat made 10*", "Bob    bowled", "Top score: Cat, 10*"))


def test_a_wicket_says_who_how_and_for_how_many(player):
    player.sit("dice homebatters=[Ann, Bob, Cat] K6 K1 bat R2 A3")
    assert "Ann to face, on 6" in player.frame.words
    assert player.roll("R2", "C5", "W3").frame.words[2:5] == ["OUT!", "lbw", "Ann for 6"]
    assert player.after(1).frame.words[2:5] == ["OUT! lbw", "Ann for 6", "Cat to face, on 0"]
    assert "Cat 0* 2 or 5" in player.roll("R2").frame.words


def test_lions_and_roos_have_their_elevens_from_the_first_match(player):
    rules = player.choose("Dice", "Two players").match.rules
    assert (rules.home_batters, rules.away_batters) == (ELEVENS["lions"], ELEVENS["roos"])
    assert len({*rules.home_batters, *rules.away_batters}) == 22


def teams(player, game="Hand"):
    return player.choose(game, "Names" if game == "Scorer" else "Names & level", "Teams")


@pytest.mark.parametrize("game", ["Dice", "Hand", "Scorer"])
def test_four_people_get_from_home_through_a_named_match(player, game):
    player.settings.lengths = {Mode.DICE: (None, 4), Mode.SCORER: (None, 4)}
    presses, press, heard = [], player.press, set()
    player.press = lambda key: (presses.append(key), press(key))
    teams(player, game).choose("Pick teams", "Mum", "Dad", "Done", "Next", "Gran", "Grandad", "Done", "Play")
    assert len(presses) == 12
    rules = player.match.rules
    assert (rules.home, rules.home_batters) == ("Mum's XI", ("Mum", "Dad"))
    assert (rules.away, rules.away_batters) == ("Gran's XI", ("Gran", "Grandad"))

    while not player.ready().after(1.1).match.result:
        match, frame = player.match, player.ready().frame
        if match.innings and player.view.to_play is match.batting and not player.view.yellow:
            large = [each.words for each in frame.lettering if each.capitals >= 9]
            assert match.crease.striker.name[:4] in f"{large[1]} {large[-2]} {large[-1]}", frame.words
            heard.add(match.crease.striker.name)
        player.tap(player.dice.choice(frame.keys))
    assert heard == {"Mum", "Gran", "Dad", "Grandad"}


def test_eight_people_all_get_a_bat_at_hand_cricket(player):
    teams(player).choose("Pick teams").pick(2, 3, 4, 1, 2, 5).pick(4, 3, 4, 1, 2, 3, 5).choose("Play")
    first = player.match.rules
    assert first.home_batters + first.away_batters == PEOPLE[:8]
    player.sit(write(Match(first)) + " 2-4 bat" + " 1-1" * 6).choose("Home", "Hand", "Two players")
    assert player.match.rules.home_batters == ("Grandad", "Mum", "Dad", "Gran")


def test_again_opens_with_whoever_did_not_face_a_ball(player):
    rules = (
        player.sit("dice wickets=2 homebatters=[A, B, C] awaybatters=[D, E, F] K6 K1 bat R1 R1 R2 A1")
        .choose("Again")
        .match.rules
    )
    assert (rules.home_batters, rules.away_batters) == (("B", "A", "C"), ("E", "F", "D"))


@pytest.mark.parametrize("details", [{}, {"real_dice": True}, {"computer": Side.AWAY}])
def test_each_batter_is_called_before_their_first_ball(details):
    player, words = Player().sit("dice homebatters=[Ann, Bob, Cat] K6 K1", **details), []
    player.after_step = lambda: words.append(player.text)
    player.dice.faces.extend([1, 1])
    player.pick(1).after(0.5)
    assert "Ann opens" in words[-1]
    if "computer" not in details:
        player.pick(1)
    while player.after(0.1).match.innings[0].wickets < 2 and player.now < 9:
        pass
    assert any("Cat to face" in text and "0/1" in text for text in words)


def test_a_side_that_is_one_person_bats_under_their_name(player):
    assert [player.settings.line_up(name) for name in ("Mum", "Priya", "India", "The Twins")] == [
        ("Mum",),
        ("Priya",),
        (),
        (),
    ]
    teams(player).choose("Pick teams", "Dad", "Done", "Mum", "Done")
    assert (player.settings.home, player.settings.away) == ("Dad", "Mum")
    assert player.settings.line_up("Lions") == ELEVENS["lions"]


def test_a_second_press_takes_a_name_out_but_a_double_tap_does_not(player):
    teams(player).choose("Pick teams").after(1).tap(2, 2).choose("Dad", "Dad").after(1).tap(5, 5, 5, then=0.5)
    assert "Who's in team 2?" in player.frame.words
    assert player.choose("Back").frame.words[-3:] == ["2 Mum", "in, No. 1", "3 Dad"]


def test_nothing_changes_until_both_teams_are_picked(player):
    teams(player).choose("Pick teams", "Mum", "Done", "Back", "Back")
    assert player.settings == Settings()


def test_long_names_make_two_teams_and_leave_their_openers_to_themselves(player):
    player.settings.typed_names = ("Charlotte", "Charlotta")
    teams(player).choose("Pick teams", "Charlotte", "Next", "Mum", "Done", "Charlotta", "Next", "Dad", "Done")
    assert player.settings.line_ups == {
        "Charlot's XI": ("Charlotte", "Mum"),
        "The Others": ("Charlotta", "Dad"),
    }
    assert list(player.choose("The Others", "Reset", "Reset").settings.line_ups) == ["Charlot's XI"]


def test_a_look_at_an_old_result_changes_no_batting_order(player):
    player.settings.keep_line_up("Lions", ("Ann", "Bob"))
    for order in ("Ann, Bob", "Bob, Ann"):
        player.sit(f"hand wickets=1 homebatters=[{order}] 2-4 bat 1-1 1-1").choose("Home")
    player.choose("More", "Records", "Matches").pick(2).choose("Back")
    assert player.settings.line_up("Lions") == ("Ann", "Bob")


def test_nobody_plays_for_both_teams(player):
    teams(player).choose("Pick teams", "Mum", "Done", "Mum")
    assert "IN THE OTHER TEAM" in player.text
    player.choose("Type a new name").pick(3, 1, 4, 3, 3, 1).choose("Finish", "Done", "Dad", "Done")
    assert player.choose("Dad", "Change", "Mum", "Done").settings.rules(Mode.HAND).away_batters == ("Dad",)


def test_a_typed_name_joins_every_list_until_it_is_forgotten(player):
    player.context.equipment = player.context.equipment._replace(names=("Nana",))
    teams(player).choose("Lions", "New", "Nana", "Type a new name").pick(1, 1, 2, 6).choose(
        "Finish", "Done", "Done"
    )
    player = player.restart()
    assert player.settings.rules(Mode.DICE).home_batters == ("Nana", "Al")
    assert "2 Al" in teams(player).choose("Pick teams").frame.words
    assert "1 Al" in player.choose("Back", "Back", "Roos").frame.words
    player.choose("Back", "Back", "Back", "More", "Settings", "Names", "Forget a typed name", "Al", "Forget")
    assert (player.settings.typed_names, player.settings.line_up("Lions")) == ((), ("Nana", "Al"))


def test_a_line_up_can_be_changed_left_alone_and_reset(player):
    teams(player).choose("Lions", "Change", "Roary", "Back", "Change", "Next", "Next", "Next", "Next", "Mum")
    assert "THE ELEVEN IS FULL" in player.text
    player.choose(*["Next"] * 7, "Snoozer", "Next", "Mum", "Done")
    assert player.settings.line_up("LIONS") == (*ELEVENS["lions"][:10], "Mum")
    assert player.choose("Reset", "Reset").settings.line_up("Lions") == ELEVENS["lions"]


def test_a_match_keeps_the_line_ups_that_it_began_with(player):
    rules = player.choose("Dice", "Two players").roll("K6").match.rules
    player.umpire().choose("Options", "Settings", "Names", "Teams", "Lions", "New", "Mum", "Done")
    assert player.match.rules == player.restart().match.rules == rules


def test_a_team_is_shortened_to_its_opener_and_the_result_has_room_for_both(player):
    player.sit("""dice wickets=1 home="Grandad's XI" away="Big Sis's XI" K6 K1 bat R2 A3 R1 R1""")
    assert {"Grandad's XI 6", "Big Sis's XI 0"} <= set(player.after(3).frame.words)
    assert "1 Grandad beat Big Sis 6-0" in player.choose("Home", "More", "Records", "Matches").frame.words


def friends():
    ground = Ground(Player(), Player())
    for player, name, batters in zip(ground.players, ("Us", "Them"), (("Ann", "Bob"), ("Cat",)), strict=True):
        player.settings.home = name
        player.settings.keep_line_up(name, batters)
    return ground


def test_friends_bring_their_line_ups_and_the_notation_on_the_wire_has_none():
    ground = friends().meet("Private", "Hand").play(until=lambda match: match.move_count == 5)
    for player in ground.players:
        assert (player.match.rules.home_batters, player.match.rules.away_batters) == (
            ("Ann", "Bob"),
            ("Cat",),
        )
        assert "batters" not in player.in_hand._shown.text


def test_a_friends_batters_are_not_in_our_records():
    ours = friends().meet("Private", "Hand").play().wait(3).players[1].records()
    assert list(ours.careers) == [("cat", "hand")]


def test_a_stranger_is_told_no_line_up():
    assert "Ann" not in messages.write_opening(messages.Queue(Game.HAND), "Us", ("Ann",), "")
    rules = friends().meet("Public", "Hand").players[1].match.rules
    assert rules == rules.without_line_ups()


def test_two_sets_of_lions_field_different_elevens():
    rules = Ground(Player(), Player()).meet("Private", "Dice").players[0].match.rules
    assert (rules.home_batters, rules.away_batters) == (ELEVENS["lions"], ELEVENS["roos"])


def test_the_longest_line_up_fits_a_message():
    names = tuple(chr(0x1F600 + n) * 12 for n in range(11))
    rules = replace(
        read("dice overs=20 rules=tactical").rules, home=names[0], away=names[1], home_batters=names
    )
    text = messages.write_opening(messages.Create(rules), names[0], names, "k" * 64)
    assert len(text.encode()) <= protocol.LARGEST_MESSAGE
    assert protocol.line_up_in(json.loads(text), "batters") == names


@pytest.mark.parametrize("batters", ["Ann", [1], ["Ann", "ANN"], [""], ["\x1b"], list("abcdefghijkl"), None])
def test_a_wrong_line_up_on_the_wire_is_malformed(batters):
    with pytest.raises(protocol.Refusal, match="batters"):
        protocol.line_up_in({"batters": batters}, "batters")


@given(st.lists(st.text("Aand 1.&/'\"#,;[]-\\“\u3001", min_size=1, max_size=12), max_size=3))
def test_any_line_up_reads_back_as_it_was_written(names):
    assert read_line_up(write_line_up(names)[1:-1]) == names
