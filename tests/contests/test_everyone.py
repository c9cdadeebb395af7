"""Everyone bats, and what it shares with the Urn."""

from itertools import count

import pytest

from player import Player, names, sheet_of
from pocket_cricket.contests.everyone import EveryoneInnings, Round
from pocket_cricket.contests.urn import UrnMatch
from pocket_cricket.engine.names import Name

FIVE = ("Priya", "Tom", "Aisha", "Jonno", "Dev")
WON, LOST = "dice wickets=1 K6 K1 bat R2 A1 R1 R1", "dice wickets=1 K6 K1 bat R1 R2 A1"


def everyone(player, game, people=FIVE):
    player.settings.typed_names = names(*people)
    player.choose(game, "Contests", "Everyone", "People")
    for name in people:
        while not any(word.endswith(f" {name}") for word in player.frame.words):
            player.turn()
        player.choose(name)
    return player.choose("Done", "Start")


def bat(player, sixes):
    """Hit that many sixes, and then lose every wicket."""
    for roll in ["R2", "A3"] * sixes + ["R1"] * player.match.rules.wickets:
        player.ready().roll(roll)
    return player.choose("Next")


def test_five_people_get_through_a_tie_for_first_place_and_a_restart(player):
    everyone(player, "Dice")
    order = [name.spelt for name in Round([player.in_hand.sheet]).people]
    assert sorted(order) == sorted(FIVE)
    assert player.frame.words[2:4] == [f"{order[0]} to bat", f"{order[1]} to bowl"]
    assert bat(player, 2).frame.words[:3] == [f"{order[1]} is next", f"Leader: {order[0]}", f"{order[0]} 12"]
    assert player.choose("Bat").frame.words[1] == "need 13 off 12"
    player = player.ready().roll("R2", "A3").restart().choose("Resume")
    bat(player, 0).choose("Bat")
    player = bat(player, 2).restart().choose("Dice", "Contests", "Everyone", "Bat")
    bat(bat(player, 1).choose("Bat"), 0)
    assert player.frame.words[:2] == [f"{order[0]} is next", "super over"]
    assert (player.choose("Bat").match.rules.overs, player.match.rules.wickets) == (1, 2)
    bat(bat(player, 0).choose("Bat"), 1)
    assert player.frame.words[:3] == [f"{order[2]} wins!", f"{order[2]} 12 (6)", f"{order[0]} 12 (0)"]
    assert f"{order[4]} 0" in player.frame.words
    records = player.records()
    careers = [records.career(Name(name), "dice") for name in order]
    assert [(career.runs, career.wickets) for career in careers] == [(12, 3), (6, 3), (12, 3), (6, 3), (0, 3)]
    assert (records.rivalries, records.highest) == ({}, {})
    assert set(Round([player.choose("Again").in_hand.sheet]).people) == set(names(*FIVE))


@pytest.mark.parametrize("game", ["Hand", "Scorer"])
def test_a_round_by_the_screen_alone_and_the_others_bowl_in_turn(game):
    player = everyone(Player(), game, ("WWWWWWWWWWWW", "WWWWWWWWWWWM", "Lions"))
    for seed in count():  # with one seed, every innings of the scorer's would tie
        match = player.play_out(seed).match
        bowlers = [each.before.bowler for each in match.rewind() if each.ball][::-1]
        assert tuple(dict.fromkeys(bowlers)) == match.rules.away.people[: len(set(bowlers))]
        if "1 Again" in player.choose("Card", "Back", "Next").ready().frame.words:
            break
        player.choose("Bat")
    assert len(player.records().careers) == 3


def test_any_name_will_do_for_a_person(player):
    everyone(player, "Dice", ("Skipper", "Boomer", "Cat"))
    player = bat(
        bat(bat(player, 1).choose("Bat"), 2).restart().choose("Dice", "Contests", "Everyone", "Bat"), 0
    )
    assert player.frame.words[0].endswith(" wins!")
    assert sorted(map(str, player.records().names.values())) == ["Boomer", "Cat", "Skipper"]


def test_a_person_has_one_score_which_sets_no_best(player):
    batter = everyone(player, "Dice", ("Lions", "England", "Gran")).match.rules.home.name
    seen = set()
    player.after_step = lambda: seen.update(player.frame.words)
    for roll in ["R1", "R2", "A3", "R1", "R3", "R2", "A1", "R1"]:
        player.ready().roll(roll)
    assert {f"{batter} made 11", "Innings over"} <= set(player.ready().frame.words) | seen
    assert [
        words for words in seen if "duck" in words or "Last batter" in words or "the match" in words
    ] == []
    assert player.choose("Card").frame.words[2:6] == [batter.spelt, "bowled", "11 off 6", "no-balls 1"]
    records = player.records()
    assert (records.career(batter, "dice"), records.top_scores) == ((11, 3, None, 0, None), {})


def test_the_clock_names_the_bowler_that_it_moves_for(player):
    bowler = everyone(player, "Dice", FIVE[:3]).match.bowler
    assert f"Time! Rolled for {bowler}" in player.awake().after(10.6).frame.words
    assert f"Rolled for {bowler}" in player.restart().choose("Resume").frame.words


def test_the_standings_show_one_round_of_super_overs_at_a_time():
    def innings(name, fours):
        others = ", ".join(other for other in "ABCD" if other != name)
        text = f"dice innings=1 wickets=1 home={name} awaybatters=[{others}] {'R2 A1 ' * fours} R1"
        return sheet_of(text, occasion=EveryoneInnings(1))

    played = list(map(innings, "ABCDABCAB", (2, 2, 2, 1, 3, 3, 2, 0, 1)))
    assert [(place, name.spelt, *runs) for place, name, *runs in Round(played).standings] == [
        (1, "B", 8, 4),
        (2, "A", 8, 0),
        (3, "C", 8, None),
        (4, "D", 4, None),
    ]
    assert [standing.place for standing in Round(played[:4]).standings] == [1, 1, 1, 4]
    assert Round(played[:8]).next_match().occasion == EveryoneInnings(1, 0, is_super_over=True)


def test_it_needs_three_people(player):
    player.choose("Dice", "Contests", "Everyone", "People", "Mum", "Dad", "Done")
    assert ("People: pick 3" in player.text, "Start" in player.text) == (True, False)
    assert player.choose("People").find("Gran").choose("Done", "Start").match


def order_of(player):
    return [name.spelt for name in Round([player.in_hand.sheet]).people]


def change(player, *people):
    """Take each of them out, or put them in."""
    player.choose("People")
    for name in people:
        player.find(name)
    return player.choose("Done").ready()


def test_between_innings_somebody_is_skipped_and_somebody_joins_and_bats_last(player):
    first, skipped, third, fourth = order_of(everyone(player, "Dice", FIVE[:4]))
    player = change(bat(player, 2), skipped, "Gran").restart().choose("Dice", "Contests", "Everyone").ready()
    assert player.frame.words[:6] == [
        f"{third} is next",
        f"Leader: {first}",
        f"{first} 12",
        f"{third} -",
        f"{fourth} -",
        "Gran -",
    ]
    assert player.choose("Bat").match.rules.away.people == names(fourth, "Gran", first)
    assert bat(bat(bat(player, 1).choose("Bat"), 0).choose("Bat"), 3).frame.words[0] == "Gran wins!"
    assert skipped not in player.text
    assert player.records().career(Name(skipped), "dice").outs == 0


def test_a_score_stands_when_its_batter_has_gone_and_skipping_the_last_batter_ends_the_round(player):
    first, second, third, last = order_of(everyone(player, "Dice", FIVE[:4]))
    assert first not in map(str, change(bat(player, 2), first).choose("Bat").match.rules.names)
    change(bat(bat(player, 1).choose("Bat"), 0), last)
    player = player.restart().choose("Dice", "Contests", "Everyone").ready()
    assert player.frame.words[:4] == [f"{first} wins!", f"{first} 12", f"{second} 6", f"{third} 0"]
    assert change(player, last).frame.words[:3] == [f"{last} is next", f"Leader: {first}", f"{first} 12"]


def test_level_leaders_share_a_round_if_one_has_gone(player):
    first, second, _ = order_of(everyone(player, "Dice", FIVE[:3]))
    assert (
        change(bat(bat(bat(player, 1).choose("Bat"), 1).choose("Bat"), 0), first).frame.words[0]
        == "2 share it!"
    )
    assert f"{second} 6" in player.frame.words


def test_an_innings_that_was_left_cannot_be_skipped(player):
    everyone(player, "Dice", FIVE[:3]).ready().roll("R1").umpire().choose("Leave", "Leave").after(1)
    assert player.frame.keys == (1, 3, 6)


def test_the_rounds_won_are_carried_from_round_to_round_whoever_comes_and_goes(player):
    def play_a_round(winner):
        while True:
            if (
                "1 Again"
                in bat(player, int(player.match.rules.home.name == Name(winner))).ready().frame.words
            ):
                return player.frame.words
            player.choose("Bat")

    everyone(player, "Dice", FIVE[:3])
    assert "Tom 6" in play_a_round("Tom")
    player.choose("Again")
    assert {"Priya 6, 1 round won", "Tom 0, 1 round won", "Aisha 0"} <= set(play_a_round("Priya"))
    assert "Tom -, 1 round won" in change(player, "Aisha", "Gran").frame.words
    player.choose("Bat")
    assert {"Tom 6, 2 rounds won", "Gran 0"} <= set(play_a_round("Tom"))
    assert (
        "Tom 6, 2 rounds won" in player.restart().choose("Dice", "Contests", "Everyone").ready().frame.words
    )


def test_the_widest_standings_fit_and_more_than_six_take_turns(player):
    people = [letter * 12 for letter in "WMNOQGDH"]
    for place, batter in enumerate(people + people[:4]):
        others = ", ".join(name for name in people if name != batter)
        sixes = "R2 A3 " * (20 if place < 8 else 6)
        text = f"dice innings=1 wickets=1 home={batter} awaybatters=[{others}] {sixes} R1"
        occasion = EveryoneInnings(1, earlier_winners=tuple(people) * 10)
        player.sit(text, occasion=occasion).ready().choose("Next")
    on_show = [
        words for seconds in (0, 2.5) for words in player.after(seconds).frame.words if "rounds won" in words
    ]
    assert len([words for words in on_show if "120" in words]) == 8


def test_a_match_of_an_earlier_series_shows_its_own_tally(player):
    player.sit(WON, occasion=UrnMatch(1)).choose("Home").sit(WON, occasion=UrnMatch(1)).choose("Home")
    player.sit(LOST, occasion=UrnMatch(3)).choose("Home", "More", "Records", "Matches").pick(2).choose("Urn")
    assert player.frame.words[1:6] == ["2 of 5 played", "Lions", "2", "Roos", "0"]
    assert player.frame.keys == (6,)


def test_a_series_keeps_quick_as_it_began(player):
    player.sit(WON, occasion=UrnMatch(1), quick=True).choose("Urn", "Play")
    assert (player.settings.quick, player.in_hand.sheet.style) == (False, "quick")


def test_looking_at_an_old_round_cannot_give_up_the_current_one(player):
    everyone(player, "Dice", FIVE[:3])
    bat(bat(bat(player, 1).choose("Bat"), 0).choose("Bat"), 0).choose("Again")
    bat(player, 2).choose("Back", "Back", "Back", "More", "Records", "Matches").pick(2).choose("Next")
    assert (player.frame.words[0].endswith("wins!"), player.frame.keys) == (True, (6,))


def test_a_chase_leaves_an_unfinished_match_on_offer(player):
    player.sit("dice K6 K1 bat R2 A3").umpire().choose("Leave", "Leave")
    assert "Match left at 6/0" in player.sit("dice target=4 R2 A1").choose("Home", "Dice").frame.words
