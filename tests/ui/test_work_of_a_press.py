"""How often the app settles and draws. benchmarks/ has the processor's time."""

from unittest.mock import Mock

from pocket_cricket.ui.app import App
from pocket_cricket.ui.screens.play.play import PlayScreen


def counted(monkeypatch, owner, name):
    counter, real = Mock(), getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given, **named: counter() and real(*given, **named))
    return counter


def test_a_die_tumbles_and_lands_with_no_settling_and_two_drawings_of_the_screen(player, monkeypatch):
    player.sit("dice K6 K1 bat").dice.faces.append(2)
    player.hold((1,), 0.03)
    settles, drawings = counted(monkeypatch, App, "_settle"), counted(monkeypatch, PlayScreen, "draw")
    pictures = set()
    player.after_step = lambda: pictures.add(player.frame.image.tobytes())
    player.run_on(0.9)
    assert "Fast ball" in player.frame.words
    assert (len(pictures), settles.call_count, drawings.call_count) == (6, 0, 2)


def test_the_countdown_runs_without_drawing_the_screen_again(player, monkeypatch):
    player.sit("dice K6 K1 bat").roll("R2")
    drawings, seconds = counted(monkeypatch, PlayScreen, "draw"), []
    player.after_step = lambda: seconds.append((player.frame.countdown, player.frame.words[-1]))
    player.run_on(8)
    assert list(dict.fromkeys(seconds)) == [(left, str(left)) for left in range(8, 0, -1)]
    assert drawings.call_count == 0


def test_the_edge_of_a_press_that_does_nothing_draws_nothing(player, monkeypatch):
    player.sit("hand 1-1 bat 1-2").ready()
    drawings = counted(monkeypatch, PlayScreen, "draw")
    player.contact(3, True)  # a pick is made on release
    player.run_on(0.05)
    assert (drawings.call_count, player.frame.keys) == (0, (1, 2, 3, 4, 5, 6))
    player.contact(3, False)
    player.run_on(0.05)
    assert any(words.startswith("Pass to") for words in player.frame.words)
