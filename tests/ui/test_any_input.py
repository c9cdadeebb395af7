"""Whatever is done to the keys. `Player` checks each frame's layout, and the panel against it."""

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from player import WIDEST, Player
from pocket_cricket.common.settings import PanelType
from pocket_cricket.ui.screens.play.play import PlayScreen

keys = st.integers(1, 6)
bounces = st.lists(st.floats(0.0001, 0.002), max_size=4)
actions = st.one_of(
    st.tuples(st.just("press"), keys),
    st.tuples(st.just("press"), keys),
    st.tuples(st.just("bounce"), keys, bounces),
    st.tuples(st.just("contact"), keys, st.booleans()),
    st.tuples(st.just("hold"), st.tuples(keys) | st.tuples(keys, keys) | st.just((6,)), st.floats(0, 6)),
    st.tuples(st.just("wait"), st.floats(0, 3) | st.floats(9, 25)),
)
starts = st.sampled_from(
    [
        (None, {}),
        (f"dice wickets=1 {WIDEST}", {}),
        (f"dice wickets=1 {WIDEST} K6 K1 bat R1", {"real_dice": True}),
        (f"hand overs=1 wickets=1 {WIDEST} 1-2 bat 1-2 1-2 1-2 1-2 1-2", {}),
    ]
)


class Fidget(Player):
    def check_the_glass(self):
        """A panel that is driven as the other type shows rubbish, as a real one does."""
        if self.handheld.running and self.context.panel is self.wiring.board.usual_panel:
            super().check_the_glass()

    def chatter(self, key, closed, gaps):
        for gap in gaps:
            for level in (closed, not closed):
                self.contact(key, level)
                self.wait(gap)
        self.contact(key, closed)

    def bounce(self, key, gaps):
        for closed in (True, False):
            self.chatter(key, closed, gaps)
            self.wait(0.05)

    def find_the_way_home(self):
        for key in range(1, 7):
            self.contact(key, False)
        for _ in range(16):
            if self.after(0.1).context.standby.locked:
                self.unlock()
            if not self.after(2.5).handheld.running:
                return  # they switched it off
            words = self.ready().frame.words
            if "POCKET CRICKET" in words:
                return
            if "Leave" in words or "1 Leave" in words:
                self.choose("Leave")
            elif "Hold 6 to" in self.text or (isinstance(self.screen, PlayScreen) and not self.match.result):
                self.umpire()
            else:
                self.tap(6)
        raise AssertionError(f"trapped at {self.text}")


@settings(max_examples=30, phases=[Phase.generate])  # shrinking these would take minutes
@given(st.sampled_from(PanelType), starts, st.lists(actions, min_size=20, max_size=50))
def test_nothing_crashes_traps_the_player_or_spoils_a_frame(panel, start, actions):
    player = Fidget(panel)
    if start[0]:
        player.sit(start[0], **start[1])
    for action, *arguments in actions:
        getattr(player, action)(*arguments)
    player.find_the_way_home()
    assert player.match is None or not player.handheld.running
    player.put_away()


@settings(max_examples=25)
@given(keys, bounces)
def test_one_bouncing_press_is_one_move(key, gaps):
    player = Fidget().sit("dice", real_dice=True)
    player.bounce(key, gaps)
    assert player.after(1).moves == f"K{key}"


def test_a_tap_shorter_than_the_debounce_window_still_counts_once(player):
    player.sit("dice", real_dice=True).hold((6,), 0.005)
    assert player.after(2).moves == "K6"
    assert "Resume" not in player.text


def test_edges_that_queued_while_the_loop_was_busy_are_all_heard(player):
    player.sit("dice K6 K1 bat").dice.faces.extend([2, 1])
    for key, closed in ((1, True), (1, False), (5, True), (5, False)):
        player.contact(key, closed)
        player.now += 0.04
    assert player.after(0).moves == "K6 K1 bat R2 A1"
