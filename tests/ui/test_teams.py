"""People, teams and the computer: choosing them, calling them, and taking them online."""

import json
import re

import pytest

from ground import Ground
from player import Player, named, names, played, rivalries, sheet_of
from pocket_cricket.common.presets import PEOPLE
from pocket_cricket.common.settings import Settings
from pocket_cricket.computer.levels import Level
from pocket_cricket.engine import notation, scorebook
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.notation import write
from pocket_cricket.engine.players import LIONS, MADE_UP_ELEVENS, ROOS
from pocket_cricket.engine.rules import Game, Side
from pocket_cricket.online import messages, protocol
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.ui.draw import postcard
from pocket_cricket.ui.screens.menus.typing import GROUPS
from pocket_cricket.ui.screens.play.card import card
from pocket_cricket_device.cli import main


def teams(player):
    return player.choose("More", "Names", "Teams")


def start(player, game="Hand"):
    """From Teams to a match for two."""
    return player.choose("Back", "Back", "Back", game).pick(1)


def field(player, side, *members):
    player.settings.choose(side, player.settings.team_of(names(*members)))
    return player


def count_presses(player):
    presses, press = [], player.press
    player.press = lambda key: (presses.append(key), press(key))
    return presses


def type_letters(player, name):
    for letter in name.upper():
        group = next(number for number, group in enumerate(GROUPS) if letter in group)
        player.pick(group + 1, GROUPS[group].index(letter) + 1)
    return player.choose("Finish")


def prompts(player):
    """Play to the result, yielding the match and the large type whenever a key is asked for."""
    while not player.ready().after(1.1).match.result:
        frame = player.ready().frame
        if player.match.innings and not player.view.yellow:
            large = [each.words for each in frame.lettering if each.capitals >= 9]
            yield player.match, f"{large[1]} {large[-2]} {large[-1]}"
        player.tap(player.dice.choice(frame.keys))


@pytest.mark.parametrize("game", ["Dice", "Hand", "Scorer"])
def test_four_people_get_from_home_through_a_match_and_each_is_called_to_bat_and_bowl(player, game):
    player.settings.lengths = {Mode.DICE: (None, 4), Mode.SCORER: (None, 4)}
    presses, called = count_presses(player), set()
    teams(player).choose("Lions", "Mum", "Dad", "Done", "Roos").turn().choose("Gran", "Grandad", "Done")
    start(player, game)
    assert len(presses) == 17
    rules = player.match.rules
    assert (rules.home.name, *rules.home.people) == names("Mum's XI", "Mum", "Dad")
    assert (rules.away.name, *rules.away.people) == names("Gran's XI", "Gran", "Grandad")
    for match, words in prompts(player):
        batting = player.view.to_play is match.batting
        bowler = rules.player(match.batting.other).people[match.innings[-1].balls // 6 % 2]
        name = (match.crease.striker.name if batting else bowler).spelt
        assert name[:3] in words or "FREE HIT" in words
        called.add((name, batting))
    assert len(called) == 8


@pytest.mark.parametrize("game", ["Dice", "Hand", "Scorer"])
def test_two_people_on_the_usual_sides_are_called_lions_and_roos(player, game):
    player.settings.lengths = dict.fromkeys(Mode, (1, 2))
    player.choose(game).tap(1)
    assert player.match.rules.away.line_up == MADE_UP_ELEVENS[ROOS]
    for match, words in prompts(player):
        assert match.rules.name(player.view.to_play).spelt[:3] in words or "FREE HIT" in words


def test_five_new_people_are_typed_and_shuffled(player):
    presses, typed = count_presses(player), ("Priya", "Tom", "Aisha", "Jonno", "Dev")
    teams(player).choose("Split us up", "Type a new name")
    for name in typed:
        type_letters(player, name).choose("Done" if name == "Dev" else "Another")
    rules = start(player.choose("Done")).match.rules
    assert (len(rules.home.people), {*rules.home.people, *rules.away.people}) == (3, set(names(*typed)))
    assert len(presses) == 63


def test_shuffling_again_takes_one_press_and_gives_other_teams(player):
    teams(field(field(player, Side.HOME, "Mum", "Dad"), Side.AWAY, "Gran", "Ace"))
    splits = [{side.id for side in (player.settings.home, player.settings.away)}]
    for _ in range(12):
        settings = player.after(1).choose("Shuffle").settings
        splits.append({settings.home.id, settings.away.id})
        assert (splits[-1] != splits[-2], "Team" in player.text.replace("Teams", "")) == (True, False)
    assert player.settings.teams == ()
    assert {team.id for team in start(player).pick(1, 2).settings.teams} == splits[-1]


def test_eight_people_all_get_a_bat_at_hand_cricket(player):
    teams(player).choose("Lions").pick(2, 3).turn().pick(1, 2).choose("Done")
    player.choose("Roos").turn().pick(3).turn().pick(1, 2, 3).choose("Done")
    first = start(player).match.rules
    assert first.home.people + first.away.people == PEOPLE[:8]
    player.sit(write(Match(first)) + " 2-4 bat" + " 1-1" * 6).choose("Home", "Hand", "Two players")
    assert player.match.rules.home.line_up == names("Grandad", "Mum", "Dad", "Gran")


def test_again_opens_with_whoever_did_not_face_a_ball(player):
    player.sit("dice wickets=2 homebatters=[A, B, C] awaybatters=[D, E, F] K6 K1 bat R1 R1 R2 A1")
    rules = player.choose("Again").match.rules
    assert rules.home.line_up + rules.away.line_up == names(*"BACEFD")


def test_the_next_batting_order_follows_the_result_that_stands(player):
    field(player, Side.AWAY, "Ann", "Bob", "Cat").settings.lengths[Mode.HAND] = (1, 3)
    player.dice.no_ball = False
    player.sit(write(Match(player.settings.rules(Mode.HAND))) + " 2-4 bat 1-1 1-1 1-1").pick(2, 3)
    assert player.settings.away.line_up == names("Bob", "Cat", "Ann")
    player.ready().umpire().choose("Take back", "Take back")
    assert player.settings.away.people == names("Ann", "Bob", "Cat")
    player.pick(1, 1, 2, 3).choose("Home", "Hand", "Two players")
    assert player.match.rules.away.line_up == names("Cat", "Ann", "Bob")


def test_a_look_at_an_old_result_changes_no_batting_order(player):
    field(player, Side.HOME, "Ann", "Bob")
    for order in ("Ann, Bob", "Bob, Ann"):
        player.sit(f"hand wickets=1 homebatters=[{order}] 2-4 bat 1-1 1-1").choose("Home")
    player.choose("More", "Records", "Matches").pick(2).choose("Back")
    assert player.settings.home.people == names("Ann", "Bob")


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


def test_one_person_is_no_team_whatever_they_are_called(player):
    teams(player).choose("Lions", "Dad", "Done", "Roos", "Mum", "Done")
    assert (player.settings.home, player.settings.away, player.settings.teams) == (
        named("Dad"),
        named("Mum"),
        (),
    )
    assert {named(name).kind for name in ("Dad's XI", "The Twins", "India", "Lions")} == {"person"}


def test_a_second_press_takes_a_name_out_but_a_double_tap_does_not(player):
    teams(player).choose("Lions").after(1).tap(2, 2).choose("Dad").after(1).choose("Dad")
    assert "2 Mum | bats No. 1 | 3 Dad | ← 4" in player.text


def test_nothing_changes_until_there_are_enough_people_to_split(player):
    assert "Pick 2 or more" in teams(player).choose("Split us up", "Mum", "Done").text
    assert player.settings == Settings()


def test_two_different_teams_never_share_a_name_or_a_row(player):
    player.settings.lengths[Mode.HAND] = (1, 1)
    for members in (
        "Alexander Jo",
        "Alexandra Jo",
        "Alexander Alexandra",
        "Jo Alexander",
        "Gran Jo",
        "Gran Al",
    ):
        field(player, Side.HOME, *members.split()).choose("Hand", "Two players").play_out().choose("Home")
    counts = {pair[1]: sum(tally) for pair, tally in rivalries(player.records()).items()}
    assert counts == {"jo's xi": 2, "team 1": 1, "team 2": 1, "gran's xi": 1, "al's xi": 1}


def test_nobody_plays_for_both_sides(player):
    teams(player).choose("Lions", "Mum").turn().choose("Grandad", "Done", "Roos", "Mum")
    assert "IN THE OTHER TEAM" in player.text
    type_letters(player.choose("Type a new name"), "Mum").choose("Done", "Dad").turn().choose("Gran", "Done")
    assert player.settings.away.people == names("Dad", "Gran")
    player.settings.team_of(names("Dad", "Gran"), *names("Dad's XI"))
    player.choose("Back", "Mum's XI").turn().choose("Dad")
    assert (player.settings.home, player.settings.away) == (named("Dad"), named("Gran"))
    player.choose("Gran").turn(2).choose("Dad's XI")
    assert (player.settings.home.name, player.settings.away.people) == (ROOS, names("Dad", "Gran"))


def test_a_lone_player_who_is_picked_for_the_other_team_leaves_their_side(player):
    teams(field(player, Side.HOME, "Mum")).choose("Roos", "Mum", "Dad", "Done")
    assert (player.settings.home.people, player.settings.away.people) == ((ROOS,), names("Mum", "Dad"))


def test_a_typed_name_joins_every_list_until_it_is_forgotten(player):
    player.context.equipment = player.context.equipment._replace(names=names("Nana"))
    type_letters(teams(player).choose("Lions", "Nana", "Type a new name"), "Al").choose("Done", "Done")
    player = player.restart()
    assert "2 Al" in teams(player).choose("Roos").frame.words
    assert "2 Al" in player.choose("Back", "Back", "Roos").frame.words
    player.choose("Back", "Forget", "Al", "Forget")
    assert (player.settings.typed_names, player.settings.home.people) == ((), names("Nana", "Al"))


def test_a_team_holds_eleven_and_keeps_the_name_that_it_is_given(player):
    teams(field(player, Side.HOME, *map(str, PEOPLE[:11]))).choose("Mum's XI", "Change").turn(-1).choose(
        "Ace"
    )
    assert "11 IS THE MOST" in player.text
    type_letters(player.choose("Back", "Name"), "Tigers").choose("Done")
    field(field(player, Side.HOME, "Mum"), Side.HOME, *map(str, PEOPLE[10::-1]))
    assert player.restart().settings.home.name.spelt == "Tigers"


def test_a_match_keeps_the_players_that_it_began_with(player):
    rules = player.choose("Dice", "Two players").roll("K6").match.rules
    teams(player.umpire().choose("Leave", "Leave")).choose("Lions", "Mum", "Dad", "Done", "Back", "Back")
    assert player.settings.home.people == names("Mum", "Dad")
    assert player.choose("Records", "Matches").pick(1).match.rules == player.restart().match.rules == rules


@pytest.mark.parametrize("level", Level)
def test_the_computer_has_one_name_and_borrows_nobodys(player, level, capsys):
    player.settings.home, player.settings.away, player.settings.hand_level = named("Mum"), named("Dad"), level
    player.settings.lengths[Mode.HAND], seen = (1, 1), set()
    player.after_step = lambda: seen.update(player.frame.words if player.match else ())
    player.choose("Hand", "Computer").play_out().after(8).choose("Card").turn(9).choose("Back", "Home")
    for tiles in (["Matches"], ["Head to head"], ["Bests & players"], ["Bests & players", "Players"]):
        seen.update(player.choose("More", "Records", *tiles).frame.words)
        player.choose("Back", "Back", "Back")
    main(["history", "--data", str(player.data)])
    main(["history", "last", "--data", str(player.data)])
    text = " ".join(seen) + capsys.readouterr().out
    assert f"v {level.billing}" in text
    assert not any(name in text for name in ("Dad", "Roos", "Computer"))


def test_no_person_has_the_computers_name(player):
    type_letters(player.choose("More", "Names", "Lions", "Type a new name"), "Legend").choose("Done")
    assert ("THAT NAME IS TAKEN" in player.text, player.settings.home.name) == (True, LIONS)
    assert named("test xi").name.spelt == "test xi 2"


def friends(*sides):
    ground = Ground(Player(), Player())
    for player, members in zip(ground.players, sides, strict=True):
        field(player, Side.HOME, *members.split()).settings.lengths[Mode.HAND] = (2, 3)
    return ground


def runs_of(player):
    records = player.records()
    return {records.names[who].spelt: career.runs for (who, _), career in records.careers.items()}


def test_the_match_on_the_wire_is_the_whole_notation():
    for player in friends("Ann Bob", "Cat").meet("Private", "Hand").play(lambda match: match.innings).players:
        assert player.in_hand._shown.text == write(player.match, say_who=False)
        assert player.match.rules.home.people == names("Ann", "Bob")


@pytest.mark.parametrize(
    ("how", "sides"),
    [
        ("Private", ("Mum", "Mum")),
        ("Private", ("Mum Dad", "Dad Mum")),
        ("Private", ("Al", "Bo Al")),
        ("Public", ("Mum Dad", "Dad Mum")),
        ("Public", ("Mum Dad", "Dad")),
    ],
)
def test_namesakes_online_each_keep_their_own_runs_and_nobody_elses(how, sides):
    ground = friends(*sides).meet(how, "Hand")
    ground.play().wait(3)
    for player, side, members in zip(ground.players, Side, sides, strict=True):
        (innings,) = (innings for innings in player.match.innings if innings.side is side)
        assert set(runs_of(player)) == set(members.split())
        assert sum(runs_of(player).values()) == innings.runs - innings.extras
        rules = player.match.rules
        assert not {*rules.home.people} & {*rules.away.people} or how == "Public"


def test_a_stranger_is_told_no_line_up():
    team = Settings().team_of(names("Ann", "Bob"))
    assert "Bob" not in protocol.signed(messages.Queue(Game.HAND), team, "").text
    one, other = friends("Ann Bob", "Cat").meet("Public", "Hand").players
    assert ("Bob" in write(one.match), "Bob" in write(other.match)) == (True, False)


def test_two_sets_of_lions_field_different_elevens():
    rules = Ground(Player(), Player()).meet("Private", "Dice").players[0].match.rules
    assert (rules.home, rules.away) == (named("Lions"), named("Roos"))


def test_a_team_keeps_its_order_through_a_restart_in_a_public_match_and_rotates_for_a_rematch(player):
    field(player, Side.HOME, "Ann", "Bob", "Cat", "Dev", "Eve")
    ground = Ground(player, stranger := Player())
    ground.meet("Public", "Hand").play().wait(5)
    side, first = player.in_hand.sheet.venue.side, player.in_hand.sheet.match.rules
    rotated = player.settings.home.line_up
    assert rotated != first.player(side).line_up
    assert player.context.matches._player_on(player.in_hand.bookmark.ticket) == first.player(side)
    player.tap(1)
    stranger.tap(1)
    ground.wait(2)
    assert (player.match.result, player.match.rules.player(side).line_up) == (None, rotated)


def test_a_stranger_is_not_the_person_of_that_name_at_home(player):
    (stranger := Player()).settings.home = named("Dad")
    Ground(player, stranger).meet("Public", "Hand").play().wait(1)
    assert set(map(str, player.records().names.values())) == {"Lions", "Strangers"}


def test_a_match_that_the_computer_played_for_somebody_says_so_and_is_not_their_result(player, capsys):
    player.sit("hand wickets=1 home=Mum away=Dad").umpire()
    player.choose("Options", "Who plays", "Dad", "Back", "Back", "Resume").play_out().choose("Card")
    assert any("Test XI played for Dad" in player.turn().frame.words for _ in range(4))
    assert not player.records().rivalries
    main(["history", "last", "--data", str(player.data)])
    assert "# Test XI played for Dad\n" in capsys.readouterr().out


def test_made_up_batters_who_fill_out_a_line_up_are_not_people():
    rules = notation.read("dice homebatters=[Paws, Mum, Roary] awaybatters=[Dozy, Hoppy]").rules
    assert (rules.home.people, rules.away.people) == (names("Mum"), (ROOS,))
    assert rules.home.in_charge_of(rules.home.line_up[0]) == rules.home.name
    assert notation.read("dice homebatters=[Skipper, Mum]").rules.home.people == names("Skipper", "Mum")


def test_a_team_never_keeps_a_persons_name(player):
    (priya, tigers), settings = names("Priya", "Tigers"), player.settings
    settings.remember(priya)
    assert settings.team_of(names("Mum", "Dad"), priya).name.spelt == "Priya 2"
    settings.choose(Side.HOME, settings.team_of(names("Mum", "Dad"), tigers))
    settings.remember(tigers)
    assert settings.home.name.spelt == "Tigers 2"
    for sides in ("home=Dad homebatters=[Ann, Bob]", "home=Dad"):
        player.sit(f"dice wickets=1 {sides} K6 K1 bat R1 R1").choose("Home")
    assert player.records().name_of(named("Dad")).spelt == "Dad"


def test_people_who_share_made_up_names_are_a_team_here_in_the_saves_and_online():
    ground = friends("Skipper Boomer", "Cat")
    ground.meet("Private", "Hand").play().wait(3)
    for player in ground.players:
        assert notation.read(write(player.match)).rules.home.people == names("Skipper", "Boomer")
    assert set(runs_of(ground.players[0].restart().after(1))) == {"Skipper", "Boomer"}


@pytest.mark.parametrize(
    ("options", "kind", "people", "line_up"),
    [
        ("homepeople=[Skipper, Boomer]", "team", "Skipper Boomer", "Skipper Boomer"),
        ("homebatters=[Ann, Bob] homepeople=[Bob, Ann]", "team", "Bob Ann", "Ann Bob"),
        ("homepeople=[Mum] homebatters=[Ann, Bob] home=Mum", "person", "Mum", "Ann Bob"),
    ],
)
def test_notation_says_who_is_real(options, kind, people, line_up):
    match = notation.read(f"hand {options} 2-4 bat")
    home = match.rules.home
    assert (home.kind, home.people, home.line_up) == (kind, names(*people.split()), names(*line_up.split()))
    assert notation.read(write(match)).rules == match.rules


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("homebatters=[Ann, Bob] homepeople=[Cat]", "must be in its line-up"),
        ("homepeople=[Ann] computer=home", "the computer's side has no people"),
    ],
)
def test_people_who_cannot_be_playing_are_refused(options, cause):
    with pytest.raises(notation.NotationError, match=f"line 1: homepeople=.*{cause}"):
        notation.read(f"hand {options} 2-4")


@pytest.mark.parametrize("people", [[2], [0, 0], ["Ann"], [True], "Ann"])
def test_an_opening_whose_people_are_not_its_batters_is_refused(people):
    text = json.dumps({"type": "knock", "name": "Owls", "batters": ["Ann", "Bob"], "people": people})
    with pytest.raises(messages.Malformed, match="people"):
        protocol.player_in(messages.read_from_player(text))


@pytest.mark.parametrize("sides", [("Mum", "Mum"), ("Lions", "Lions"), ("Ann Bob", "Cat Dev")])
def test_both_ends_of_a_public_match_and_their_records_have_the_same_batters(sides):
    def batters(match):
        return [[batter[2:] for batter in scorebook.batters(match, index)] for index in (0, 1)]

    ground = friends(*sides).meet("Public", "Dice").play().wait(3)
    matches = [match for player in ground.players for match in (player.match, player.in_hand.sheet.match)]
    assert [batters(match) for match in matches[1:]] == [batters(matches[0])] * 3


def test_the_card_the_chart_and_the_export_credit_a_stand_in_as_records_does(player, capsys):
    player.sit("dice wickets=1 homebatters=[Ann, Al] awaybatters=[Bob, Bo] K6 K1 bat R2 A1").umpire()
    said = set()
    player.dice.faces.extend([2, 3, 1, 1])
    player.after_step = lambda: said.update(player.frame.words)
    player.choose("Options", "Who plays", "Lions", "Back", "Back", "Resume").play_out().choose("Card")
    pages = [player.turn().text for _ in range(9)]
    assert (
        "Test XI bowled for 6" in said,
        [words for words in said if re.search("Ann.* 10", words)],
    ) == (True, [])
    assert any("Ann | not out | 4 off 1 | Test XI | bowled | 6 off 2" in page for page in pages)
    assert any("Test XI | 0.1 ov | 1 for 0" in page for page in pages)
    assert runs_of(player) == {"Ann": 4, "Bob": 0}
    main(["history", "last", "--data", str(player.data)])
    assert {"#   Bowling: Test XI 1 for 0 (0.1 overs)", "# Top score: Test XI, 6"} <= set(
        capsys.readouterr().out.splitlines()
    )


def test_the_turning_point_goes_to_the_stand_in_who_played_it(player):
    player.sit("dice target=6 balls=1 homebatters=[Ann, Al]").umpire()
    player.choose("Options", "Who plays", "Lions", "Back", "Back", "Resume")
    player.dice.faces.extend([2, 3])
    assert "Test XI SIX at 0.1" in player.play_out().choose("Card", "Charts").turn(2).text


@pytest.mark.parametrize("members", ["Ann Bob", "Ann Bob Cat Dev"])
def test_in_one_over_matches_everybody_gets_a_bowl_in_turn(player, members):
    field(player, Side.HOME, *members.split()).settings.lengths[Mode.HAND] = (1, 3)
    bowlers = []
    for _ in members.split():
        rules = player.settings.rules(Mode.HAND)
        bowlers.append(rules.home.bowler(0))
        player = player.sit(write(Match(rules)) + " 2-4 bat" + " 1-1" * 6).choose("Home").restart()
    assert tuple(bowlers) == names(*members.split())


def test_no_page_of_the_card_parts_the_word_bowling_from_its_bowlers(player):
    rules, rows_above = notation.read("hand homebatters=[Ann, Al] awaybatters=[Bob, Bo]").rules, set()
    for seed in range(40):
        player.open(card(player.context, sheet_of(write(played(rules, seed, 5 + seed)))))
        while "1 Charts" in player.frame.words:
            lines = {each.words: each.baseline for each in player.frame.lettering}
            if "Bowling" in lines:
                assert re.search(r"Bowling \| \w+ \| \d+\.\d ov", player.text)
                rows_above.add(lines["Bowling"])
            player.tap(5)
        player.choose("Back")
    assert len(rows_above) == 3, "it has been on every row but the last"


@pytest.mark.parametrize("mode", Mode)
def test_a_name_that_ends_in_a_digit_is_never_run_together_with_a_figure(player, mode):
    player.settings.home, player.settings.away, seen = named("Team 3"), named("Team 4"), set()
    player.settings.lengths[mode], player.after_step = (2, 3), lambda: seen.update(player.frame.words)
    player.choose(mode.title()).tap(1)
    while not player.ready().match.result:
        if player.match.at_break or player.match.at_end_of_over:
            player.after(4).umpire().choose("Resume")
        player.tap(player.dice.choice(player.ready().frame.keys))
    player.after(8).choose("Card").turn(12).choose("Back", "Home", "More", "Records", "Matches", "Back")
    player.choose("Head to head", "Back", "Bests & players").turn(4)
    seen.update(postcard.lay_out(player.choose("Back", "Matches").pick(1).match).words)
    assert [words for words in seen if re.search(r"T[a-z.]* ?[34] \d", words)] == []
    assert any(re.match(r"Team 3: \d", words) for words in seen)


@pytest.mark.parametrize("which", [[], ["last"]], ids=["list", "card"])
def test_history_never_runs_a_name_together_with_a_score(player, capsys, which):
    player.sit('dice wickets=1 home="Team 3" away="Team 4" K6 K1 bat R2 A3 R1 R1')
    main(["history", *which, "--data", str(player.data)])
    printed = capsys.readouterr().out
    assert not re.search(r"Team [34] \d", printed)
    assert "Team 3: 6" in printed
