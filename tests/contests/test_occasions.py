"""What each kind of match is, what it counts towards, and what follows it."""

from dataclasses import replace

import pytest

from player import WIDEST, Player, sheet_of
from pocket_cricket.contests.base import Counts, Sequel
from pocket_cricket.contests.everyone import EveryoneInnings
from pocket_cricket.contests.finishes import FamousFinish
from pocket_cricket.contests.friendly import FRIENDLY
from pocket_cricket.contests.super_over import SuperOver, Tie, super_over
from pocket_cricket.contests.tour import TourMatch
from pocket_cricket.contests.urn import UrnMatch
from pocket_cricket.engine import notation
from pocket_cricket.engine.rules import Side
from pocket_cricket.store import sheets as sheet_rows
from pocket_cricket.table.scoresheet import Online, Style
from pocket_cricket.table.seat import Call
from pocket_cricket.ui.screens.contests.menu import CONTESTS

TIE = "dice wickets=1 K6 K1 bat R1 R1"
WIN = "dice wickets=1 K6 K1 bat R1 R2 A1"
TIED_CHASE = "dice target=5 balls=1 wickets=2 R2 A1"
SUPER_OVER = "dice first=away overs=1 wickets=2"
BRISBANE, SAM = FamousFinish("Brisbane 1960"), TourMatch("Slogger Sam")
HEAD_TO_HEAD, CAREERS, BESTS, CONTEST = Counts


def settling(text, **details):
    return super_over(sheet_of(text, **details)).occasion


KINDS = [
    ("dice", FRIENDLY, "", Counts.EVERYTHING),
    ("dice target=9", FRIENDLY, "chase", Counts.NOTHING),
    ("dice", UrnMatch(1), "for the Urn", Counts.EVERYTHING),
    ("dice target=9", BRISBANE, "Brisbane 1960", CONTEST),
    ("dice innings=1", EveryoneInnings(1, 7), "Everyone bats", CONTEST | CAREERS),
    ("dice innings=1", EveryoneInnings(1, is_super_over=True), "super over", CONTEST),
    ("hand", SAM, "Tour", CONTEST),
    (SUPER_OVER, settling(TIE, occasion=UrnMatch(1)), "super over", HEAD_TO_HEAD | CONTEST),
    (SUPER_OVER, settling(TIED_CHASE), "super over", Counts.NOTHING),
]


@pytest.mark.parametrize(("text", "occasion", "label", "counts"), KINDS)
def test_an_occasion_has_a_label_counts_for_something_and_is_saved(text, occasion, label, counts):
    sheet = sheet_of(text, occasion=occasion)
    assert (occasion.label(sheet.match.rules), sheet.counts_towards) == (label, counts)
    assert sheet_rows.sheet_from(sheet_rows.sheet_fields(sheet)).occasion == occasion


@pytest.mark.parametrize(
    "make",
    [
        lambda: sheet_of("dice target=9", occasion=UrnMatch(1)),
        lambda: sheet_of("dice", occasion=BRISBANE),
        lambda: sheet_of("dice", occasion=EveryoneInnings(1)),
        lambda: sheet_of("dice innings=1"),
        lambda: sheet_of("dice", occasion=UrnMatch(1), venue=Online(Side.HOME, public=False)),
        lambda: replace(sheet_of("hand"), style=Style.QUICK),
        lambda: SuperOver(Tie(1, SAM, notation.read("hand").rules, CONTEST)),
        lambda: SuperOver(Tie(1, settling(TIE), notation.read("dice").rules, CONTEST)),
    ],
)
def test_a_combination_that_means_nothing_cannot_be_made(make):
    with pytest.raises(ValueError, match=r"no |only "):
        make()


def test_only_a_tie_has_a_super_over_and_none_on_the_tour():
    assert super_over(sheet_of("dice wickets=1 K6 K1 bat R1 R2 A1")) is None
    assert super_over(sheet_of("dice")) is None
    assert super_over(sheet_of("hand target=7 balls=1 6-1", occasion=SAM)) is None


def test_a_second_super_over_names_the_first_and_still_offers_what_the_tie_did():
    first = replace(
        sheet_of(f"{SUPER_OVER} R1 R1 R1 R1", occasion=settling(TIED_CHASE, occasion=BRISBANE)), id=2
    )
    second = super_over(first).occasion
    assert (second.settles.id, second.contest) == (2, BRISBANE)
    assert second.sequels(first.match)[Sequel.AGAIN] == (notation.read(TIED_CHASE).rules, BRISBANE)


def test_renumbering_moves_a_series_and_a_tie_together():
    moved = settling(TIE, occasion=UrnMatch(1)).renumbered(10)
    assert (moved.settles.id, moved.series) == (11, 11)


def test_swap_is_still_offered_after_the_super_over_of_a_finish_which_wins_nothing(player):
    player.sit(TIED_CHASE, occasion=BRISBANE).choose("Super over")
    assert "Super over, 2 wickets" in player.frame.words
    for roll in ["R2", "A1", *["R1"] * 4]:
        player.ready().roll(roll)
    assert not player.records().honours
    sheet = player.choose("Swap").in_hand.sheet
    assert (sheet.occasion, sheet.match.batting, sheet.match.target) == (BRISBANE, Side.AWAY, 5)


@pytest.mark.parametrize("occasion", [FRIENDLY, UrnMatch(1)])
def test_a_super_over_that_is_taken_back_and_left_can_still_be_played(player, occasion):
    player.sit(TIE, occasion=occasion).choose("Super over").ready().roll("R2", "A1")
    assert (
        "take it up again" in player.umpire().choose("Take back", "Take back").umpire().choose("Leave").text
    )
    player = player.choose("Leave").restart().sit("hand 2-4").umpire().choose("Leave", "Leave")
    sheet = player.choose("More", "Records", "Matches").pick(2).in_hand.sheet
    assert (sheet.id, sheet.occasion.settled_id) == (2, 1)


def test_a_match_that_is_undone_to_nothing_is_not_offered_as_left(player):
    player.sit("dice K6", real_dice=True).umpire().choose("Leave", "Leave").sit("hand 2-4").umpire()
    player.choose("Leave", "Leave", "Scorer").umpire().umpire().choose("Undo", "Leave", "Leave")
    assert "left" not in player.choose("Scorer").text
    assert list(player.records().left) == ["hand"]


@pytest.mark.parametrize(
    ("text", "occasion"),
    [
        ("hand", UrnMatch(1)),
        ("hand target=9", BRISBANE),
        ("hand", SAM),
        (SUPER_OVER, settling(TIE, occasion=UrnMatch(1))),
        (SUPER_OVER, settling(TIED_CHASE, occasion=BRISBANE)),
    ],
)
def test_nobody_takes_the_computers_seat_in_a_contest(player, text, occasion):
    player.sit(text, computer=Side.AWAY, occasion=occasion).umpire()
    assert "Who plays" not in player.text + player.choose("Options").text
    player.in_hand.seats[Side.AWAY].send(Call.TAKE_BACK)
    assert player.after(0).view.computer is Side.AWAY


def test_a_friendly_in_which_a_guest_took_the_computers_seat_counts_for_nothing_and_says_so(player):
    player.sit("dice wickets=1 K6 K1 bat R2 A3 R2 A3 R1", computer=Side.AWAY).umpire()
    player.choose("Options", "Who plays", "Test XI", "Back", "Back", "Resume").ready().roll("R1").ready()
    assert {"Lions win", "This match does not count"} <= set(player.frame.words)
    records = player.records()
    assert (records.rivalries, records.careers, records.highest, records.top_scores) == ({}, {}, {}, {})


def test_the_super_over_of_a_match_that_does_not_count_does_not_either(player):
    tie = replace(sheet_of(TIE, computer=Side.AWAY), seats=(None,) * 5)
    player.sit(f"{SUPER_OVER} R1 R1 R2 A1", computer=Side.AWAY, occasion=super_over(tie).occasion)
    assert ("This match does not count" in player.frame.words, player.records().rivalries) == (True, {})
    assert "not count" in player.choose("Home", "More", "Records", "Matches").text


def test_chases_and_the_tour_can_be_played_though_the_saves_will_not_open(player):
    second = Player(data=player.data).after(5).choose("Hand", "Contests")
    assert "1 Play" in second.choose("Chases").frame.words
    assert "Slogger Sam" in second.choose("Back", "Tour").frame.words


def test_no_two_contests_share_a_key(player):
    in_the_menu = [contest for contest in CONTESTS.values() if contest.modes]
    assert len(player.choose("Hand", "Contests").frame.keys) == len(in_the_menu) + 1


def test_making_the_computers_pick_and_handing_its_seat_back_counts_for_nothing_too(player):
    player.sit("hand 2-4 bat 1-2", computer=Side.AWAY).umpire().choose(
        "Options", "Who plays", "Test XI", "Back", "Back", "Resume"
    )
    assert player.pick(3).view.picked is Side.AWAY
    player.umpire().choose("Options", "Who plays", "Test XI", "Back", "Back", "Resume").pick(6)
    assert (set(player.in_hand.sheet.seats), player.in_hand.sheet.counts_towards) == (
        {"away"},
        Counts.NOTHING,
    )


def finish_won_by(player):
    return [honour[-1] for honour in player.records().honours]


def test_the_computer_standing_in_for_you_wins_you_no_finish(player):
    player.sit("dice target=6", occasion=BRISBANE).umpire().choose(
        "Options", "Who plays", "Lions", "Back", "Back", "Resume"
    )
    player.dice.faces.extend([2, 3])
    assert player.play_out().match.result.winner is Side.HOME
    assert finish_won_by(player) == []


def test_a_finish_is_won_through_again_and_only_by_chasing_it(player):
    player.sit("dice target=6 wickets=1 R1", occasion=BRISBANE)
    assert finish_won_by(player) == []
    player.choose("Again").ready().roll("R2", "A3").choose("Swap").ready().roll("R2", "A3")
    assert finish_won_by(player) == ["person\nlions", "person\nroos"]


def test_a_contest_begun_before_the_saves_opened_joins_no_other(player):
    player.sit(TIE, occasion=UrnMatch(1))
    second = Player(data=player.data).sit("dice wickets=1 K6", occasion=UrnMatch(1)).umpire()
    player.close()
    assert [(sheet.id, sheet.occasion) for sheet in second.after(11).urn("dice")] == [(2, UrnMatch(2))]


@pytest.mark.parametrize("names", ["", WIDEST], ids=["usual", "widest"])
@pytest.mark.parametrize(
    ("text", "occasion"),
    [
        (f"{SUPER_OVER} {{}} R1 R1 R2 A1", settling(TIE)),
        (f"{SUPER_OVER} {{}} R2 A1 R1 R1 R1 R1", settling(TIE, occasion=UrnMatch(1))),
        (f"{SUPER_OVER} {{}} R1 R1 R1 R1", settling(TIE)),
        ("dice innings=1 overs=1 wickets=2 {} R2 A1 R1 R1", EveryoneInnings(1, is_super_over=True)),
    ],
)
def test_a_super_overs_result_says_that_it_was_one(player, text, occasion, names):
    words = player.sit(text.format(names), occasion=occasion).ready().frame.words
    assert player.match.result
    assert "super over" in " ".join(words[:2]).lower()


@pytest.mark.parametrize(
    ("text", "details"),
    [
        (WIN, {}),
        (TIE, {}),
        (TIE, {"real_dice": True}),
        (TIE, {"computer": Side.AWAY}),
        (TIED_CHASE, {}),
        (TIED_CHASE, {"occasion": BRISBANE}),
        (WIN, {"occasion": UrnMatch(1)}),
        (TIE, {"occasion": UrnMatch(1)}),
        (f"{SUPER_OVER} R1 R1 R1 R1", {"occasion": settling(TIE)}),
        ("dice innings=1 wickets=1 R2 A1 R1", {"occasion": EveryoneInnings(1)}),
        ("hand target=7 balls=1 6-1", {"occasion": SAM, "computer": Side.AWAY}),
    ],
)
def test_card_is_labelled_on_key_2_of_every_result(player, text, details):
    assert player.sit(text, **details).match.result
    assert "2 Card" in player.ready().frame.words
    assert "1 Charts" in player.tap(2).frame.words
