"""What counts, for whom and for how much, at the edges. Nearly all from sheets alone."""

from dataclasses import replace

import pytest

from player import Player, named, names, rivalries, sheet_of
from pocket_cricket.computer.stars import Star
from pocket_cricket.contests.base import Counts
from pocket_cricket.contests.everyone import EveryoneInnings, Round, first_innings
from pocket_cricket.contests.finishes import FINISHES, FamousFinish
from pocket_cricket.contests.super_over import super_over
from pocket_cricket.contests.tour import StopProgress, TourMatch, progress_at
from pocket_cricket.contests.urn import Urn, UrnMatch
from pocket_cricket.engine.notation import read
from pocket_cricket.engine.rules import Side
from pocket_cricket.records.awards import players_of_the_series
from pocket_cricket.records.ledger import Ledger
from pocket_cricket.records.records import Career, Records
from pocket_cricket.records.summary import summarise
from pocket_cricket.table.bests import Best, bests
from pocket_cricket.table.credit import Score, Spell, credit
from pocket_cricket.table.scoresheet import GUEST, Mover

TOSS = "K6 K1 bat "
DOT, ONE, FOUR, SIX, OUT, RUN_OUT = "R2 C1 ", "R2 C2 K1 ", "R2 A1 ", "R2 A3 ", "R1 ", "R2 C5 W4 "
WON, LOST, TIED = FOUR + OUT + OUT, OUT + FOUR, OUT + OUT
TEAMS = "homebatters=[Ann, Al] awaybatters=[Bob, Bo]"
ANN, AL, BOB = names("Ann", "Al", "Bob")
URN, BRISBANE, SAM = UrnMatch(1), FamousFinish("Brisbane 1960"), TourMatch("Slogger Sam")


def match(balls, sides="home=Ann away=Bob", wickets=1, number=1, **details):
    """The home side bats first."""
    return replace(sheet_of(f"dice wickets={wickets} {sides} {TOSS} {balls}", **details), id=number)


def thousand():
    """A new object each time, as an id that is read from the saves would be. Small numbers are shared."""
    return int("1000")


def broken_by(records, sheet):
    return bests(records.marks(sheet.match.rules), sheet)


def records_of(*sheets):
    records = Records()
    for sheet in sheets:
        records.add(summarise(sheet))
    return records


def handed_over(sheet, side, first=0):
    """As if the computer had had that side's seat from that move on."""
    movers = tuple(
        tuple(Mover.COMPUTER if each is side and at >= first else mover for each, mover in move.items())
        for at, move in enumerate(sheet.movers_by_side())
    )
    return replace(sheet, movers=movers, seats=(None,) * first + (side,) * (len(movers) - first))


@pytest.mark.parametrize(("own_moves", "counts"), [(4, False), (5, True)])
def test_a_result_is_in_head_to_head_only_if_people_made_half_its_moves(own_moves, counts):
    sheet = handed_over(match(ONE + FOUR + OUT + OUT), Side.AWAY, own_moves)
    assert sheet.match.move_count == 10
    assert (Counts.HEAD_TO_HEAD in sheet.counts_towards) is counts


@pytest.mark.parametrize("chasers", Side)
def test_the_computer_may_bowl_at_a_finish_but_not_bat_in_it(chasers):
    sheet = sheet_of(f"dice target=6 first={chasers} {SIX}", occasion=BRISBANE)
    assert len(records_of(handed_over(sheet, chasers.other)).honours) == 1
    assert not records_of(handed_over(sheet, chasers)).honours


@pytest.mark.parametrize("chasers", Side)
def test_defending_a_finish_does_not_win_it(chasers):
    sheet = sheet_of(f"dice target=6 wickets=1 first={chasers} {OUT}", occasion=BRISBANE)
    assert not records_of(sheet).honours


def test_a_ball_from_the_computers_own_seat_is_a_guests():
    sheet = replace(match(OUT), match=match(OUT, computer=Side.AWAY).match)
    assert sheet.stand_ins() == {(4, Side.AWAY): GUEST}


@pytest.mark.parametrize(
    ("title", "what_happened", "balls", "verdict"),
    [
        ("Jo'burg 2006", "won by 1 wicket", SIX, "just as well"),
        ("Jo'burg 2006", "won by 1 wicket", FOUR + OUT, "worse"),
        ("Bangalore 2016", "lost by 1 run", FOUR + OUT, "just as well"),
        ("Bangalore 2016", "lost by 1 run", FOUR + ONE + OUT, "better"),
        ("Bangalore 2016", "lost by 1 run", OUT, "worse"),
        ("Lord's 2017", "lost by 9 runs", OUT, "better"),
        ("Brisbane 1960", "tied", FOUR + ONE + OUT, "just as well"),
    ],
)
def test_a_chase_is_compared_with_what_really_happened(title, what_happened, balls, verdict):
    finish, result = FINISHES[title], read(f"dice target=6 wickets=1 {balls}").result
    assert (finish.what_happened, finish.compare(result)) == (what_happened, verdict)


@pytest.mark.parametrize(
    ("balls", "tally"),
    [(OUT + OUT + FOUR, (1, 0, 1)), (FOUR + OUT * 4, (0, 1, 1)), (OUT * 4, (0, 0, 2))],
    ids=["won", "lost", "tied again"],
)
def test_a_super_over_replaces_its_own_tie_and_no_other(balls, tally):
    tie = match(TIED)
    text = f"dice home=Ann away=Bob first=away overs=1 wickets=2 {balls}"
    decider = sheet_of(text, occasion=super_over(tie).occasion)
    assert rivalries(records_of(tie, tie, decider)) == {("ann", "bob", "dice"): tally}
    assert rivalries(records_of(tie, decider)) == {("ann", "bob", "dice"): (*tally[:2], tally[2] - 1)}


@pytest.mark.parametrize("sides", ["home=Ann away=Bob", "home=Bob away=Ann"])
def test_each_side_sees_the_tally_its_own_way_round(sides):
    sheets = [match(balls, sides) for balls in (WON, WON, WON, LOST, TIED, TIED)]
    records = records_of(*sheets)
    assert [records.tally(sheets[0].match.rules, side) for side in Side] == [(3, 1, 2), (1, 3, 2)]


def test_only_the_winning_innings_is_a_chase():
    assert not records_of(match(WON)).chases
    for toss, chasers in (("bat", Side.AWAY), ("bowl", Side.HOME)):
        records = records_of(sheet_of(f"dice wickets=1 K6 K1 {toss} {LOST}"))
        assert records.chases["dice"].total.side is chasers


@pytest.mark.parametrize(("toss", "chasers"), [("bat", Side.AWAY), ("bowl", Side.HOME)])
def test_a_stand_ins_chase_is_nobodys(toss, chasers):
    assert not records_of(handed_over(sheet_of(f"dice wickets=1 K6 K1 {toss} {LOST}"), chasers)).chases


def test_a_best_total_knows_whether_the_side_was_all_out():
    assert [records_of(match(balls)).highest["dice"].all_out for balls in (WON, LOST)] == [True, False]


def test_one_run_is_a_top_score_and_none_is_not():
    assert not records_of(match(TIED)).top_scores
    assert records_of(match(ONE + TIED)).top_scores == {"dice": (named("Ann").id, 1, False)}


@pytest.mark.parametrize("order", [1, -1])
def test_of_equal_figures_not_out_and_fewer_runs_conceded_are_the_best(order):
    career = Career()
    for outs, conceded in [(0, 3), (1, 9)][::order]:
        career = career.with_best_score(Score(ANN, 20, outs)).with_best_spell(Spell(ANN, 2, conceded))
    assert (career.highest, career.best_bowling) == ((20, False), (2, 3))


def test_an_average_is_runs_for_each_dismissal():
    assert [Career(runs=9, outs=outs).average for outs in (0, 2)] == [None, 4.5]


def test_a_tally_against_the_computer_is_the_persons():
    records = records_of(match(WON, "home=Zed", computer=Side.AWAY))
    assert rivalries(records) == {("zed", "test xi", "dice"): (1, 0, 0)}


def test_the_computer_has_no_career():
    assert list(records_of(match(LOST, "home=Ann", computer=Side.AWAY)).careers) == [
        (named("Ann").id, "dice")
    ]


def test_a_bowler_is_charged_every_run_and_is_not_credited_with_a_run_out():
    assert credit(match(FOUR + SIX + OUT + RUN_OUT, wickets=2)).spells == [Spell(BOB, 1, 10)]


def test_a_score_dates_from_its_last_run_and_not_its_last_ball():
    sheet = match(ONE + ONE + DOT, "homebatters=[Ann, Al, Cy]", wickets=2)
    assert credit(sheet).scores == [Score(ANN, 1), Score(AL, 1)]


def test_a_name_is_shown_as_it_was_last_spelt():
    for first, last in (("ann", "Ann"), ("Ann", "ann")):
        records = records_of(match(WON, f"home={first}"), match(WON, f"home={last}"))
        assert records.name_of(named("Ann")).spelt == last


@pytest.mark.parametrize("order", [1, -1])
def test_a_team_gives_way_to_a_person_of_its_name(order):
    team, person = match(WON, "home=Zed homebatters=[Ann, Al]"), match(WON, "home=Zed")
    records = records_of(*[team, person][::order])
    assert [records.name_of(each.match.rules.home) for each in (team, person)] == [*names("Zed 2", "Zed")]


# Ann's 24 is the top score and the highest total, Bob's own best is 12, and the best chase is 12.
EARLIER = match(SIX * 4 + OUT + OUT), match(SIX + OUT + SIX * 2)


@pytest.mark.parametrize(
    ("sides", "balls", "broken"),
    [
        ("home=Ann", SIX * 4, []),
        ("home=Ann", SIX * 4 + ONE, [Best.SCORE, Best.TOTAL]),
        ("home=Ann", SIX * 3 + FOUR * 2, [Best.SCORE, Best.TOTAL]),
        ("home=Ann", SIX * 4 + FOUR * 2, []),
        ("home=Bob", SIX * 2, []),
        ("home=Bob", SIX * 2 + ONE, [Best.OWN_SCORE]),
        ("home=Bob", SIX * 4, []),
        ("home=Cy", SIX * 3, []),
        ("home=Cy", OUT + SIX, []),
        ("home=Cy", SIX + OUT + SIX * 2, []),
        ("home=Cy", SIX * 2 + OUT + SIX * 3, [Best.CHASE]),
        ("home=Cy", SIX * 4 + OUT + SIX * 3 + OUT, []),
        ("home=Cy", SIX * 3 + OUT + SIX * 3 + OUT, []),
    ],
)
def test_a_best_is_called_on_the_ball_that_passes_it_and_not_one_that_equals_it(sides, balls, broken):
    assert broken_by(records_of(*EARLIER), match(balls, sides)) == broken


def test_an_earlier_visit_today_is_the_score_to_beat():
    records, first_visit = records_of(match(SIX * 9 + TIED), EARLIER[1]), SIX * 3 + OUT
    sheets = [match(first_visit + SIX * sixes, "home=Bob homebatters=[Bob]", wickets=2) for sixes in (3, 4)]
    assert [broken_by(records, sheet) for sheet in sheets] == [[], [Best.OWN_SCORE]]


@pytest.mark.parametrize(("balls", "is_called"), [(FOUR * 2 + ONE, False), (FOUR + SIX, True)])
def test_no_score_is_a_best_before_double_figures(balls, is_called):
    assert (Best.SCORE in broken_by(records_of(match(WON)), match(balls))) is is_called


def test_no_best_is_called_for_a_stand_in_or_in_a_chase():
    records = records_of(*EARLIER)
    assert broken_by(records, handed_over(match(SIX * 5), Side.HOME)) == []
    assert broken_by(records, sheet_of(f"dice target=99 home=Ann {SIX * 5}")) == []


def test_an_older_match_that_is_finished_late_takes_nothing_from_the_records():
    ledger = Ledger()
    for number in (2, 1):
        ledger.add(summarise(match(WON, number=number)))
    assert rivalries(ledger.figures().records) == {("ann", "bob", "dice"): (2, 0, 0)}


def test_a_result_that_is_corrected_counts_once_however_many_matches_came_before():
    ledger = Ledger()
    for balls in (WON, LOST):
        ledger.add(summarise(match(balls, number=thousand())))
    figures = ledger.figures()
    assert rivalries(figures.records) == {("ann", "bob", "dice"): (0, 1, 0)}
    assert figures.records_before(1000) == Records()


def best_players(*sheets):
    return tuple(award.name for award in players_of_the_series(sheets))


def test_a_match_that_counts_for_no_career_hides_no_later_one_from_the_award():
    assert best_players(sheet_of(f"dice target=6 {TEAMS} {SIX}"), match(WON, TEAMS)) == (ANN,)


def test_the_computer_can_be_the_best_player():
    sheet = match(OUT + SIX, "homebatters=[Ann, Al]", computer=Side.AWAY)
    assert best_players(sheet) == names("Test XI")


def test_an_award_needs_no_wicket_to_have_fallen():
    assert best_players(match(FOUR + RUN_OUT + RUN_OUT, TEAMS)) == (ANN,)


@pytest.mark.parametrize(
    ("balls", "best"),
    [
        (OUT * 2 + RUN_OUT * 2, "Bob"),
        (ONE + RUN_OUT + OUT + RUN_OUT * 2, "Ann Bob"),
        (SIX + RUN_OUT + OUT + RUN_OUT * 2, "Ann Bob"),
        (ONE + OUT * 2 + RUN_OUT * 2, "Bob"),
    ],
)
def test_a_wicket_is_worth_the_average_runs_for_one_and_at_least_a_run(balls, best):
    assert best_players(match(balls, TEAMS, wickets=2)) == names(*best.split())


def test_one_of_a_pair_is_level_with_a_side_of_one_who_makes_twice_as_many():
    sheet = match(SIX + RUN_OUT + SIX * 2, "homebatters=[Ann, Al] away=Bob")
    assert best_players(sheet) == (ANN, BOB)


def test_the_next_match_of_an_urn_follows_on_from_the_last():
    first = match(WON, TEAMS, occasion=URN)
    second = match(WON, "homebatters=[Al, Ann] awaybatters=[Bo, Bob]", number=2, occasion=URN)
    assert Urn([first, second]).next_match().rules.home.line_up == (ANN, AL)


def test_a_tie_can_be_settled_however_many_matches_came_before():
    assert Urn([match(TIED, number=1000, occasion=URN)]).super_over


def test_a_renumbered_super_over_still_names_its_tie():
    tie = match(TIED, number=3)
    assert super_over(tie).occasion.renumbered(5) == super_over(tie.renumbered(5)).occasion


def test_a_series_holds_together_however_many_matches_came_before():
    sheets = [match(WON, number=1000 + n, occasion=UrnMatch(thousand())) for n in range(3)]
    assert records_of(*sheets).series == {("urn", "dice"): (1000, 1001, 1002)}


def test_a_contest_that_was_left_before_the_saves_opened_joins_no_other(player):
    text = f"dice wickets=1 {TOSS} {WON}"
    player.sit(text, occasion=URN)
    second = Player(data=player.data).sit(text, occasion=URN).choose("Home")
    player.close()
    assert [(sheet.id, sheet.occasion) for sheet in second.after(11).urn("dice")] == [(2, UrnMatch(2))]


def test_an_urn_match_that_is_left_is_offered_and_a_finish_does_not_displace_it():
    finish = replace(sheet_of(f"dice target=9 {FOUR}", occasion=BRISBANE), id=2)
    assert records_of(match(FOUR, occasion=URN), finish).left == {"dice": 1}


def innings(name, balls):
    others = ", ".join(other for other in "ABC" if other != name)
    text = f"dice innings=1 wickets=1 home={name} awaybatters=[{others}] {balls}"
    return sheet_of(text, occasion=EveryoneInnings(1))


def test_everyone_bats_has_three_wickets_each_and_no_seat_for_the_computer():
    rules, occasion = first_innings(1, read("dice").rules, 2, names("A", "B", "C"))
    assert (rules.wickets, occasion.opening(rules)) == (3, "2 overs, 3 wickets")
    assert not innings("A", "").seats_may_change


def test_the_standings_show_no_super_over_until_there_has_been_one():
    played = [innings("A", FOUR + OUT), innings("B", SIX + OUT)]
    assert Round(played).standings == [(1, *names("B"), 6, None), (2, *names("A"), 4, None)]


def test_a_solo_innings_is_one_score_with_every_dismissal_and_no_top_scorer():
    text = f"dice innings=1 wickets=3 home=Ann homebatters=[Ann] {FOUR} {OUT * 3}"
    summary = summarise(sheet_of(text, occasion=EveryoneInnings(1)))
    assert (summary.credit.scores, summary.top_score) == ([Score(ANN, 4, 3)], None)


def test_level_leaders_bat_again_in_their_first_order():
    assert Round([innings(name, OUT) for name in "ABC"]).next_batter == (*names("A"), None)


def test_a_super_over_of_everyone_bats_says_so():
    rules, occasion = Round([innings(name, OUT) for name in "ABC"]).next_match()
    assert (rules.overs, occasion.opening(rules)) == (1, "Super over, 2 wickets")


@pytest.mark.parametrize(("match_in_0_3", "chase_in_0_3"), [(True, True), (True, False), (False, False)])
def test_a_match_and_a_chase_pass_a_stop_only_if_they_did_in_their_day(match_in_0_3, chase_in_0_3):
    match = sheet_of("hand wickets=1 1-1 bat 6-1 1-1 1-1", occasion=replace(SAM, any_two_pass=match_in_0_3))
    chase = sheet_of("hand target=6 6-1", occasion=replace(SAM, any_two_pass=chase_in_0_3))
    progress = progress_at(SAM.stop, match.match.rules.home, records_of(match, chase).honours)
    assert progress == ((Star.CHASE, Star.MATCH), 0, match_in_0_3 and chase_in_0_3)


def test_a_tie_on_the_tour_is_a_failure_and_may_be_tried_again():
    tie = sheet_of("hand target=7 balls=1 6-1", occasion=SAM)
    assert progress_at(SAM.stop, tie.match.rules.home, records_of(tie).honours) == StopProgress((), 1)
    assert list(SAM.sequels(tie.match)) == ["Again"]


def test_only_a_defence_on_the_tour_asks_for_wickets():
    defence, chase = (read(f"hand target=20 first={side}").rules for side in (Side.AWAY, Side.HOME))
    assert [SAM.opening(rules).startswith("Take") for rules in (defence, chase)] == [True, False]
