"""Two handhelds, with the signal coming and going."""

import subprocess
import sys
from functools import cache

import pytest
import zxingcpp
from PIL import Image, ImageOps

from gallery import hosting
from ground import Ground, MemoryClient, give_server
from player import Player, everything_in, named
from pocket_cricket.common.messages import Failed, Heard, News
from pocket_cricket.engine import notation
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.rules import Side
from pocket_cricket.store import queries
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.table.seat import Call
from pocket_cricket.ui.playing.phases import TRANSITIONS, Link, Phase
from pocket_cricket.ui.screens.play.result import ResultScreen


def pair(how="Private", game="Hand", names=("Lions", "Lions")):
    ground = Ground(Player(), Player())
    for player, name in zip(ground.players, names, strict=True):
        player.settings.home = named(name)
        player.settings.lengths = {Mode.HAND: (1, 3), Mode.DICE: (1, 10)}
    return ground.meet(how, game)


def agree(ground):
    one, other = (notation.write(player.match) for player in ground.players)
    return one == other


def with_one_pick_in(ground):
    ground.play(lambda match: match.move_count == 3).wait(1).players[1].tap(4)


@cache
def moves_in_the_match():
    return pair().play().players[0].match.move_count


def up_to_the_last_ball(ground):
    ground.play(lambda match: match.move_count == moves_in_the_match() - 1)


STAGES = {
    "toss": lambda ground: None,
    "one pick in": with_one_pick_in,
    "innings break": lambda ground: ground.play(lambda match: match.at_break),
    "last ball": up_to_the_last_ball,
}


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("seconds", [3, 30])
@pytest.mark.parametrize("fault", ["cut", "killed server"])
def test_no_ball_is_lost_or_played_twice(stage, seconds, fault):
    ground = pair()
    STAGES[stage](ground)
    stayer, dropper = ground.wait(0).players
    before = notation.write(dropper.match)
    assert not dropper.match.result
    if fault == "cut":
        ground.clients[1].cut()
        assert "is away" in ground.wait(2.5).players[0].text
        for _ in range(seconds):
            if ground.wait(1) and stayer.frame.keys and not stayer.match.result:
                stayer.tap(1)
        assert stayer.match.result or (stayer.view.computer == "away") == (seconds == 30)
    else:
        ground.kill_server(seconds)
    assert "No signal" in dropper.text
    assert dropper.frame.countdown is None
    for client in ground.clients:
        client.mend()
    ground.wait(0)
    assert fault == "cut" or notation.write(dropper.match) == before
    assert dropper.view.computer is None
    assert agree(ground.play())
    assert notation.write(dropper.match).startswith(before)
    if stage == "one pick in":
        assert 4 in (dropper.match.moves[3].first, dropper.match.moves[3].second)


def test_a_cut_in_the_queue_queues_again():
    ground = Ground(Player(), Player())
    ground.players[0].choose("Online", "Public", "Dice")
    ground.clients[0].cut()
    assert ground.players[1].choose("Online", "Public", "Dice").match is None
    ground.clients[0].mend()
    assert agree(ground.wait(0))


def test_the_computer_takes_over_both_are_told_and_the_press_that_returns_plays_nothing():
    ground = pair().play(lambda match: match.move_count == 2)
    dozer = ground.players[1]
    for _ in range(2):
        ground.wait(1.5).players[0].tap(1)
        ground.wait(10)
    assert "Test XI plays for Roos" in ground.wait(1).players[0].text
    assert "Test XI plays for you" in dozer.text
    view = dozer.tap(3).view
    assert (view.computer, view.picked) == (None, None)
    assert dozer.frame.countdown


def test_the_seat_survives_a_restart_of_the_handheld():
    ground = pair().play(lambda match: match.move_count == 4)
    again = ground.players[1] = ground.players[1].restart()
    MemoryClient(ground, again).request(again.in_hand.connect)
    again.now = ground.now
    assert agree(ground.wait(0).play())


@pytest.mark.parametrize("how", ["Private", "Public"])
def test_a_rematch_needs_both_and_each_match_goes_into_the_records_once(how):
    ground = pair(how, names=("WWWWWWWWWWWW", "MMMMMMMMMMMM")).play().wait(3)
    one, other = ground.players
    assert "1 Asked" in one.choose("Again").frame.words
    assert "REMATCH" in ground.wait(0).players[1].text
    assert other.choose("Accept").match.move is None
    ground.wait(0).play().wait(3)
    one.choose("Home")
    assert ground.wait(0).players[1].frame.keys == (2, 6)
    (tally,) = one.restart().choose("More", "Records").records().rivalries.values()
    assert sum(tally) == 2


@pytest.mark.parametrize("how", ["Private", "Public"])
def test_a_player_who_never_heard_of_their_seat_still_gets_it(how):
    ground = Ground(one := Player(), other := Player())
    one.choose("Online", how, "Hand")
    ground.clients[1].deaf = True
    keys = (2, 2) if how == "Public" else (4, *map(int, one.in_hand.seated.code))
    assert other.tap(4, *keys).match is None
    assert ground.wait(0).players[0].match
    ground.clients[1].cut(), ground.clients[1].mend()
    assert agree(ground.wait(0))
    assert not one.view.presence.dropped


def test_a_rematch_that_began_unheard_is_joined():
    ground = pair().play().wait(3)
    one, other = ground.players
    one.choose("Again")
    ground.wait(0).clients[0].deaf = True
    other.choose("Accept")
    ground.clients[0].cut(), ground.clients[0].mend()
    assert agree(ground.wait(0))
    assert one.match.move is None


def test_a_full_server_does_not_cost_the_seat():
    one = pair().players[0]
    link = one.in_hand
    one.told(Heard(link.connect, '{"type": "refused", "reason": "busy"}'), Failed(link.connect, "403"))
    assert one.match
    assert everything_in(one.data).ticket


@pytest.mark.parametrize("names", [("Lions", "Lions"), ("lions", "Lions"), ("dad", "Dad"), ("Roos", "ROOS")])
def test_namesakes_each_have_the_result_under_their_own_name(names):
    for player, side, name in zip(pair(names=names).play().wait(3).players, Side, names, strict=True):
        (sheet,) = player.handheld._store.ask(lambda read: queries.browse(read, None))
        assert sheet.match.rules.name(side).spelt == name
        assert sheet.match.rules.name(side.other) != sheet.match.rules.name(side)
        assert sheet.match.result == player.match.result


def test_a_drop_shows_on_a_paused_game_and_a_deserted_one_asks_for_a_key():
    ground = pair().play(lambda match: match.move)
    one = ground.players[0].umpire()
    ground.clients[1].cut()
    assert "Roos is away" in ground.wait(1).players[0].text
    one.choose("Resume")
    assert "Any key to play on" in ground.wait(45).players[0].text


def test_alone_for_fifteen_seconds_the_player_is_offered_the_computer_by_that_name(player):
    ground = Ground(player)
    assert player.choose("Online", "Public", "Hand").after(14).tap(1).match is None
    assert player.after(1).choose("Computer").match.rules.away.name.spelt == "Test XI"
    assert not ground.lobby._queues


def test_a_private_game_pauses_for_both_and_a_public_one_plays_on_under_the_menu():
    ground = pair()
    ground.players[0].umpire()
    ground.wait(20).players[1].umpire().choose("Resume")
    assert ground.wait(1.5).players[0].frame.countdown
    assert not ground.players[0].match.move
    ground = pair("Public")
    assert "Play goes on" in ground.players[0].umpire().text
    assert ground.wait(10).players[0].text.count("Time! Picked for Lions")


def test_an_online_clock_runs_on_through_a_lost_panel():
    ground = pair()
    ground.players[0].unchecked().bus.unplug()
    assert ground.wait(11).players[1].match.move


def test_a_tile_that_needs_a_server_says_how_to_get_one(player):
    player.choose("Online", "Far away")
    assert "pocket-cricket serve" in player.turn().text
    assert "/etc/pocket-cricket.toml" in player.turn().text
    assert player.handheld.network is None


@pytest.mark.parametrize("text", ["nonsense", '{"type": "view"}', '{"type": "seated", "token": 1}'])
def test_a_server_that_talks_nonsense_is_hung_up_on(player, text):
    give_server(player, "http://server")
    assert (
        "nonsense" in player.told(Heard(player.choose("Online", "Public", "Dice").in_hand.connect, text)).text
    )


def scanned(player):
    """As a camera would see it: enlarged, in the dark of the case."""
    seen = ImageOps.expand(player.picture().convert("L"), 12).resize(
        (152 * 4, 88 * 4), Image.Resampling.BILINEAR
    )
    return [code.text for code in zxingcpp.read_barcodes(seen)]


def test_the_qr_codes_decode_from_the_panels_own_pixels(panel):
    player = hosting(Player(panel), "Hotspot")
    name, password = player.in_hand.connect.hotspot
    assert scanned(player) == [f"WIFI:T:WPA;S:{name};P:{password};;"]
    assert password in player.frame.words
    assert scanned(player.turn()) == ["http://10.42.0.1:8066"]
    assert scanned(hosting(Player(panel), "Host")) == ["http://192.168.178.203:8066"]


def test_local_play_loads_none_of_it():
    program = "from pocket_cricket_device.cli import main, sys; main(['drive', '-']); print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", program], input="press 1\npress 1\npress 3", text=True
    )
    unwanted = ("pocket_cricket.net", "pocket_cricket.online", "msgspec", "websockets", "zeroconf", "segno")
    assert "pocket_cricket.ui.app" in loaded
    assert not any(name in loaded for name in unwanted)


@pytest.mark.parametrize("menus", [["Card"], ["Options"], ["Options", "Settings"], ["Leave"]], ids=str)
def test_a_friends_resume_clears_whatever_covers_the_match(menus):
    ground = pair()
    one, other = ground.players
    one.umpire().choose(*menus)
    ground.wait(1)
    other.umpire().choose("Resume")
    assert ground.wait(1.5).players[0].frame.countdown


def test_a_public_games_result_clears_its_menu():
    ground = pair("Public")
    one, other = ground.players
    one.umpire().choose("Options")
    ground.play(players=[other]).wait(3)
    assert isinstance(one.screen, ResultScreen)


def test_a_rematch_ends_a_trial_of_the_other_panel():
    ground = pair().play().wait(3)
    one, other = ground.players
    one.choose("Again").umpire().unchecked().choose("Options", "Settings").find("Panel")
    ground.wait(0)
    other.choose("Accept")
    ground.wait(0.5)
    one.check()
    assert one.match.move is None


def test_a_bug_of_ours_is_not_blamed_on_the_server(monkeypatch, caplog):
    ground = pair()
    one, other = ground.players
    one.unchecked()
    with monkeypatch.context() as broken:
        broken.setattr(one.in_hand, "_show", lambda *_: {}["ours"])
        other.pick(1)
        ground.wait(0)
    assert "Sorry!" in one.text
    assert "KeyError" in caplog.text


def test_every_phase_can_be_reached_and_can_end():
    reached = {phase for steps in TRANSITIONS.values() for phase in steps.values()}
    assert reached | {Phase.SEARCHING} == set(Phase) == set(TRANSITIONS)
    assert [phase for phase in Phase if Link.END not in TRANSITIONS[phase]] == [Phase.ENDED]


def test_a_signal_that_drops_during_a_pause_leaves_the_menus_alone():
    ground = pair()
    one = ground.players[0].umpire().choose("Options", "Settings")
    ground.clients[0].cut()
    ground.wait(1).clients[0].mend()
    assert "Settings" in ground.wait(1).players[0].frame.words
    assert "Clock is not for" in one.frame.words


def test_a_signal_that_comes_back_clears_the_menus():
    ground = pair()
    ground.clients[0].cut()
    one = ground.wait(1).players[0].umpire().choose("Options", "Settings")
    ground.clients[0].mend()
    ground.wait(1)
    assert one.frame.countdown


def test_an_apology_gives_way_to_an_online_match():
    ground = Ground(one := Player().unchecked(), other := Player())
    one.choose("Online", "Public", "Dice").told(News.BUG)
    other.choose("Online", "Public", "Dice")
    assert "Roll to toss" in ground.wait(0).players[0].text


def test_an_apology_gives_way_to_a_knock():
    Ground(host := Player().unchecked())
    host.choose("Online", "Private", "Dice").in_hand._knocks = {1: Name("Jo")}
    assert "Knock, knock" in host.after(1).text
    host.handheld.post(News.BUG)
    host.run_on(1)
    assert "Knock, knock" in host.text


def test_a_friends_pause_says_who_paused_and_takes_no_taps():
    ground = pair(game="Dice").wait(1)
    one, other = ground.players
    other.in_hand.seats[Side.AWAY].send(Call.PAUSE)
    other.wait(0)
    ground.wait(0)
    assert "Paused | by Roos" in one.tap(5, 1, then=1).text


def restart(ground, which):
    again = ground.players[which] = ground.players[which].restart()
    give_server(again, "http://server")
    ground.clients[which] = MemoryClient(ground, again)
    ground.clients[which].request(again.in_hand.connect)
    again.now = ground.now
    ground.wait(1)
    return again


def test_a_restart_on_the_result_comes_back_to_it_and_counts_it_once():
    ground = pair().play().wait(3)
    again = restart(ground, 0)
    ground.wait(3).players[1].choose("Again")
    assert "1 Accept" in ground.wait(1).players[0].frame.words
    assert sum(map(sum, again.records().rivalries.values())) == 1


def test_a_restart_in_the_queue_queues_again():
    ground = Ground(one := Player(), other := Player())
    one.choose("Online", "Public", "Hand")
    again = restart(ground, 0)
    other.choose("Online", "Public", "Hand")
    ground.wait(0)
    assert again.match


def test_a_match_that_ends_unfinished_is_in_the_records():
    ground = pair().play(lambda match: match.move_count == 4)
    runs = ground.players[0].match.innings[0].runs
    ground.lobby.close_every_room()
    one = ground.wait(1).players[0].choose("Home", "More", "Records", "Matches").pick(1)
    assert f" {runs}/" in one.frame.words[0]
    assert one.match is None, "its card is shown, and nobody can play on for the friend"


def test_an_online_result_cannot_be_taken_back():
    one = pair().play().wait(3).players[0].choose("Home", "More", "Records", "Matches").pick(1).umpire()
    assert "Take back" not in one.text
    one.in_hand.seats[Side.HOME].send(Call.UNDO)
    assert sum(map(sum, one.after(1).records().rivalries.values())) == 1


def restart_from_an_old_disk(ground):
    ground.kill_server(1)
    ground.disk_works = True
    for client in ground.clients:
        client.mend()
    return ground.wait(1).players[0]


def test_players_are_told_that_the_server_is_not_saving_and_that_play_went_back():
    ground = pair().play(lambda match: match.move_count == 2)
    ground.disk_works = False
    assert "The server cannot save" in ground.play(lambda match: match.move_count == 3).players[1].frame.words
    assert "NOT SAVING" in ground.wait(5).players[0].frame.words
    one = restart_from_an_old_disk(ground)
    assert (one.match.move_count, "The server lost moves" in one.frame.words) == (2, True)


def test_a_result_stands_though_the_server_lost_it():
    ground = pair().play(lambda match: match.move_count == 2)
    ground.disk_works = False
    ground.play().wait(3)
    assert sum(map(sum, restart_from_an_old_disk(ground).records().rivalries.values())) == 1


def test_a_friend_who_leaves_before_the_toss_is_waited_for_and_can_join_again():
    ground = pair()
    one, other = ground.players
    code = one.in_hand.seated.code
    other.umpire()
    ground.wait(0)
    assert "join again" in other.choose("Leave").text
    other.choose("Leave")
    assert f"Code: {code}" in ground.wait(30).players[0].frame.words
    other.choose("Online", "Enter a code").pick(*map(int, code))
    assert agree(ground.wait(0).play())


def test_with_the_clock_off_the_computer_can_be_called_for_a_friend_who_has_dropped():
    ground = Ground(one := Player(), Player())
    one.settings.countdown = False
    ground.meet("Private", "Hand").play(lambda match: match.move_count == 3).clients[1].cut()
    assert "Hold 6 for the computer" in ground.wait(4).players[0].frame.words
    one.umpire().choose("Computer")
    assert ground.wait(0).play(players=[one]).players[0].match.result


def test_a_player_who_comes_back_is_told_what_was_played_for_them_and_so_is_the_result():
    ground = pair().play(lambda match: match.move_count == 2)
    one, other = ground.players
    ground.clients[1].cut()
    while one.match.move_count < 6:
        if ground.wait(1) and one.frame.keys:
            one.tap(1)
    ground.clients[1].mend()
    ground.wait(3)
    assert other.frame.words[2:4] == ["Played for you", "4 moves from 0/0"]
    assert "Test XI for Roos" in ground.play().wait(2).players[1].frame.words


def test_a_host_that_is_locked_when_the_friend_comes_is_waited_for():
    ground = Ground(one := Player(), other := Player())
    one.choose("Online", "Private", "Hand").hold((3,), 2.1)
    other.choose("Online", "Enter a code").pick(*map(int, one.in_hand.seated.code))
    assert "Paused | by Lions" in ground.wait(60).players[1].text
    assert other.match.move is None


def test_a_host_who_is_off_sending_the_code_is_waited_for_and_no_signal_is_blamed():
    ground = Ground(one := Player(), other := Player())
    code = one.choose("Online", "Private", "Hand").in_hand.seated.code
    ground.clients[0].cut()
    other.choose("Online", "Enter a code").pick(*map(int, code))
    ground.wait(20)
    assert {"Lions is away", "Waiting for Lions"} <= set(other.frame.words)
    assert "signal" not in other.text
    ground.clients[0].mend()
    ground.wait(3)
    assert "away" not in other.text
    assert other.frame.keys


def test_with_the_clock_off_a_private_game_has_none():
    ground = Ground(one := Player(), Player())
    one.settings.countdown = False
    ground.meet("Private", "Hand").wait(40)
    assert [(player.frame.countdown, player.match.move) for player in ground.players] == [(None, None)] * 2


def test_the_games_say_their_whole_length(player):
    Ground(player).players[0].settings.lengths[Mode.HAND] = (5, 1)
    assert "5 overs, 1 wicket" in player.choose("Online", "Private").frame.words


def test_a_wrong_code_goes_back_to_the_code_and_cancel_to_the_menu(player):
    Ground(player)
    player.choose("Online", "Enter a code").pick(1, 1, 1, 1, 1, 1)
    assert "Your friend's code" in player.choose("Try again").frame.words
    assert "Nearby" in player.umpire().choose("Private", "Dice", "Cancel").frame.words


def test_the_rematchs_toss_has_no_notice_over_it():
    ground = pair().play().wait(3)
    one, other = ground.players
    one.choose("Again")
    ground.wait(0)
    assert "REMATCH" not in other.choose("Accept").text


def test_an_invitation_stays_bright_and_a_knock_shows_through_the_lock(player):
    hosting(player, "Host").after(600)
    assert (player.frame.locked, player.bus.chip.contrast) == (False, 255)
    assert "mobile data" in player.choose("No page?").text
    assert not player.after(200).frame.lit
    player.handheld.post(
        Heard(player.in_hand.connect, '{"type": "knocking", "guests": [{"guest": 1, "name": "Jo"}]}')
    )
    assert "Jo is knocking" in player.after(0.2).text
    assert "1 Let them in" in player.unlock().frame.words
