import pytest
from PIL import Image

from player import Player, named, names, started_holding
from pocket_cricket.common.messages import Mended, Sound
from pocket_cricket.common.settings import PanelType
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket_device.hardware.board import PROFILES, Board
from pocket_cricket_device.hardware.buzzer import TUNES
from pocket_cricket_device.mock.rig import MockWiring

WITH_GLASS = True
DICE, HAND = "dice K6 K1 bat", "hand noball=0 2-4 bat"


def test_settings_are_kept_and_take_effect(player):
    player.choose("More", "Settings", "Clock").find("Score").find("Light")
    player.choose("Back", "Back", "Hand", "Rules", "No ball")
    again = player.restart().choose("Hand", "Computer").pick(2).ready()
    assert again.bus.chip.contrast == 0x20
    assert again.match.rules.no_ball_percent == 10
    assert again.frame.countdown is None
    assert "0/6" in again.sit(DICE + " R2 A3").frame.words


def test_flip_turns_the_picture_over(player):
    player.unchecked().choose("More", "Settings").find("Flip")
    assert player.picture().transpose(Image.Transpose.ROTATE_180).tobytes() == player.frame.image.tobytes()


def test_a_name_is_typed_at_two_presses_a_letter(player):
    player.choose("More", "Names", "Roos", "Type a new name")
    player.tap(2, 4, 3, 3, 3, 3, 5, 6, 5, 3, 1, 2).choose(
        "Finish", "Done", "Back", "Back", "Dice", "Two players"
    )
    assert player.match.rules.away == named("Jo B")


def test_taking_the_other_sides_name_swaps_them(player):
    settings = player.choose("More", "Names", "Lions", "Roos").settings
    assert (settings.home, settings.away) == (named("Roos"), named("Lions"))


def test_the_wrong_panel_type_from_the_menu_undoes_itself(player):
    player.unchecked().choose("More", "Settings").find("Panel")
    assert player.picture().tobytes() != player.frame.image.tobytes()
    player.after(10).check()
    assert player.settings.panel is None


def test_holding_key_2_at_start_switches_the_panel_type():
    player = started_holding(2, Board()).after(2)
    player.contact(2, False)
    assert "POCKET CRICKET" in player.after(0.1).text
    assert player.restart().context.panel is PanelType.SSD1306


def test_a_stuck_key_2_does_not():
    assert started_holding(2, Board()).after(11).context.panel is PanelType.SH1106


def test_the_builders_file_wins_over_the_settings():
    player = started_holding(2, Board(panel=PanelType.SH1106, flip=False, names=names("Nana")))
    player.contact(2, False)
    rows = {row.label for row in player.after(1).choose("More", "Settings").screen.rows()}
    assert rows & {"Light", "Flip", "Panel"} == {"Light"}
    assert "2 Nana" in player.choose("Back", "Names", "Lions").frame.words


@pytest.mark.parametrize(
    "start", [("Dice", "Two players"), ("Hand", "Computer"), ("Scorer", "Start")], ids=str
)
@pytest.mark.parametrize("profile", ["adafruit-bonnet", "waveshare-hat"])
def test_a_whole_match_on_a_ready_made_board(profile, start):
    player = Player(wiring=MockWiring(PROFILES[profile]))
    player.settings.lengths = dict.fromkeys(Mode, (2, 3))
    keys = {"Dice": 1, "Hand": 2, "Scorer": 3, "Two players": 1, "Computer": 2, "Start": 1}
    assert player.pick(*map(keys.get, start)).play_out().match.result


def test_prompts_name_the_joystick_where_keys_have_no_colour():
    player = Player(wiring=MockWiring(PROFILES["adafruit-bonnet"]))
    assert "Roos: roll left red" in player.sit(DICE).frame.words
    assert "1← 2↑ 3→ 4↓" in player.sit(HAND).text


def notes(player, action):
    pin, heard = player.wiring.pins.pin(12), [(0, None)]
    player.after_step = lambda: pin.frequency == heard[-1][1] or heard.append((player.now, pin.frequency))
    action(player)
    return heard[1:]


def test_it_is_silent_until_sound_is_switched_on(player):
    assert notes(player.sit(DICE), lambda p: p.roll("R1")) == []


def test_a_wicket_sounds_when_the_die_lands_and_then_the_pin_is_let_go(player):
    player.settings.sound = True
    heard = notes(player.sit(DICE), lambda p: p.roll("R1"))
    assert [hertz for _, hertz in heard[2:]] == [*(hertz for hertz, _ in TUNES[Sound.WICKET]), None]
    assert heard[2][0] == pytest.approx(0.4)


def test_all_six_picks_sound_alike():
    def sound_of(number):
        player = Player().sit(HAND)
        player.settings.sound = True
        return tuple(notes(player, lambda p: p.tap(number, then=3)))

    (sound,) = {sound_of(number) for number in range(1, 7)}
    assert sound


@pytest.mark.parametrize("key", range(1, 7))
def test_no_tap_keeps_a_panel_that_cannot_be_read(player, key):
    player.unchecked().choose("More", "Settings").find("Panel")
    assert player.picture().crop((0, 16, 128, 48)).getbbox() is None, "the old menu has gone"
    player.after(1).tap(key).check()
    assert player.settings.panel is None


def test_a_hold_keeps_the_other_panel(player):
    player.unchecked().choose("More", "Settings").find("Panel").after(1).hold((1,), 1)
    assert player.after(11).settings.panel is PanelType.SSD1306


def test_a_trial_ends_on_time_though_it_is_covered(player):
    player.unchecked().choose("More", "Settings").find("Panel").told(Mended(2)).after(10.1).check()
    assert "2 matches were lost." in player.frame.words


def test_tactical_is_chosen_for_dice_and_the_scorer_apart(player):
    player.choose("Dice", "Rules", "Tactical", "Back", "Back")
    assert not player.choose("Scorer", "Start").match.rules.tactical
