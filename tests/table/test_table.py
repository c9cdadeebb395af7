import pytest

from player import LoadedDice, sheet_of
from pocket_cricket.engine.dice import Die, Roll
from pocket_cricket.engine.hand import Picks
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.scoresheet import Mover
from pocket_cricket.table.seat import Call, Submit
from pocket_cricket.table.table import Briefing, Refused, Table
from pocket_cricket.table.turn import State

HOME, AWAY = Side
DICE, HAND = "dice K6 K1 bat", "hand noball=0 2-4 bat"


class Sitting(Table):
    """A table with a clock, released as soon as it changes."""

    def __init__(self, text, countdown=True, **details):
        super().__init__(sheet_of(text, **details), LoadedDice(), Briefing(countdown=countdown))
        self.now = 0.0
        self.release(0)

    def order(self, side, order):
        self.obey(side, order, self.now)
        self.release(self.now)

    def choose(self, choice):
        self.now += self.view(self.now).guard
        self.order(self.to_play, Submit(self.turn, choice))

    def run_down(self):
        self.now = self.deadline
        self.tick(self.now)
        self.release(self.now)
        return self.view(self.now)


def test_the_clock_moves_at_zero_and_says_so():
    table = Sitting(DICE)
    table.tick(9.99)
    assert table.match.move_count == 3
    view = table.run_down()
    assert (table.now, view.timeout.side, table.sheet.movers[-1]) == (10, AWAY, (Mover.CLOCK,))
    assert (view.guard, view.countdown) == (1, 10)


def test_a_second_countdown_with_no_press_pauses_and_then_shows_what_was_missed():
    table = Sitting(DICE)
    made = table.run_down().match
    assert table.run_down().state is State.DESERTED
    assert (table.match, table.deadline) == (made, None)
    table.order(HOME, Call.RESUME)
    assert table.view(table.now).remark.match is made
    assert not table.run_down().paused


def test_any_press_between_countdowns_keeps_the_match_going():
    table = Sitting(DICE)
    for _ in range(4):
        assert not table.run_down().paused
        table.order(HOME, Call.PRESENT)


def test_the_computer_does_not_count_as_somebody_being_there():
    table = Sitting(DICE, computer=AWAY)
    while not table.run_down().paused:
        pass
    assert table.sheet.movers.count((Mover.CLOCK,)) == 1


@pytest.mark.parametrize("details", [{"countdown": False}, {"real_dice": True}])
def test_no_countdown(details):
    table = Sitting(DICE, **details)
    assert (table.deadline, table.view(0).countdown) == (None, None)


def test_no_clock_runs_until_a_change_is_released():
    table = Sitting(DICE)
    table.obey(AWAY, Submit(table.turn, Die.RED), 0)
    assert table.deadline is None
    table.release(5)
    assert table.deadline == 15


def test_a_view_is_the_same_whatever_was_picked():
    views = set()
    for number in range(1, 7):
        table = Sitting(HAND)
        table.choose(number)
        views.add(repr(table.view(table.now)))
    assert len(views) == 1


def test_whoever_picks_second_picks_first_on_the_next_ball():
    table, order = Sitting("hand noball=0 2-4 bowl"), []
    for number in (1, 2, 3, 4, 5, 6):
        order.append(table.to_play)
        table.choose(number)
    assert order == [HOME, AWAY, AWAY, HOME, HOME, AWAY]
    assert table.match.moves[2:] == [Picks(2, 1), Picks(3, 4), Picks(6, 5)]


def test_the_computers_pick_does_not_depend_on_the_players():
    picks = set()
    for number in range(1, 7):
        table = Sitting(HAND, computer=AWAY)
        table.choose(number)
        picks.add(table.match.move.second)
    assert len(picks) == 1


def test_a_table_is_restored_from_its_sheet_with_the_pick_still_in():
    table = Sitting(HAND)
    table.choose(5)
    restored = Table(table.sheet, LoadedDice())
    restored.release(0)
    restored.obey(AWAY, Submit(restored.turn, 2), 3)
    assert restored.match.move == Picks(5, 2)


def test_a_seat_is_handed_over_and_taken_back_but_never_the_last():
    table = Sitting(DICE)
    table.order(AWAY, Call.HAND_OVER)
    with pytest.raises(Refused):
        table.order(HOME, Call.HAND_OVER)
    table.run_down()
    assert table.sheet.movers[-1] == (Mover.COMPUTER,)
    assert table.now == 0.7
    table.order(AWAY, Call.TAKE_BACK)
    assert table.sheet.computer is None


@pytest.mark.parametrize(
    ("side", "late", "choice"),
    [(AWAY, 1, Die.RED), (HOME, 0, Die.RED), (AWAY, 0, Die.GREEN), (AWAY, 0, 3), (AWAY, 0, Roll(Die.RED, 1))],
)
def test_a_wrong_order_is_refused_and_changes_nothing(side, late, choice):
    table = Sitting(DICE)
    before = table.sheet
    with pytest.raises(Refused):
        table.order(side, Submit(table.turn - late, choice))
    assert table.sheet is before


def test_the_toss_cannot_be_taken_back():
    with pytest.raises(Refused):
        Sitting(DICE).order(HOME, Call.UNDO)


@pytest.mark.parametrize("percent", [0, 5, 20])
def test_no_balls_come_as_often_as_set(percent):
    sheet, rng, called = sheet_of(f"hand noball={percent} 2-4 bat", computer=AWAY), LoadedDice(), 0
    for _ in range(3000):
        table = Table(sheet, rng)
        table.release(0)
        table.obey(HOME, Submit(table.turn, 1), 0)
        called += table.match.ball.no_ball
    assert called / 30 == pytest.approx(percent, rel=0.2)
