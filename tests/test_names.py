import pytest

from player import Player
from pocket_cricket.engine import phrases
from pocket_cricket.engine.rules import RulesError, tidy_name
from pocket_cricket.ui.draw.fonts import SMALL, TITLE
from pocket_cricket.ui.screens.menus.typing import GROUPS


@pytest.mark.parametrize("font", [SMALL, TITLE])
@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Łukasz", "Lukasz"), ("D\u2019Arcy", "D'Arcy"), ("राहुल", "rahul"), ("रोहित", "rohit")],
)
def test_what_the_fonts_lack_is_transliterated(font, name, drawn):
    assert font.ink(name).mask.tobytes() == font.ink(drawn).mask.tobytes()


@pytest.mark.parametrize("name", ["राहुल", "张" * 12, "😀" * 12])
def test_the_real_name_is_kept_and_its_spelling_fits_every_screen(name):
    player = Player()
    player.settings.home, player.settings.away = name, name[:-1] + "x"
    player.choose(
        "Hand", "Names & level", "Back", "Rules", "Length", "Two overs", "Back", "Two players"
    ).play_out()
    assert player.choose("Card").tap(*[1] * 10).match.rules.home == name
    player.choose("Back", "Home", "More", "Records", "Matches", "Back", "Head to head", "Back", "Bests")


@pytest.mark.parametrize("name", ["\u200d", "\u3164", "\u2800\u2800", "\u0301", " \u200c "])
def test_a_name_with_nothing_to_see_is_refused(name):
    with pytest.raises(RulesError):
        tidy_name(name)


def test_a_verb_is_right_for_one_or_many():
    names = ("Lions", "The Twins", "Mum", "James", "Tigers")
    assert [phrases.does(name, "win") for name in names] == [
        "Lions win",
        "The Twins win",
        "Mum wins",
        "James won",
        "Tigers won",
    ]


def type_in(player, letters):
    player.choose("Dice", "Names & level", "Lions", "Type")
    for letter in letters:
        group = next(number for number, group in enumerate(GROUPS) if letter in group)
        player.pick(group + 1, GROUPS[group].index(letter) + 1)
    return player.choose("Finish")


@pytest.mark.parametrize("name", ["Dad's XI", "O'Brien", "Mary-Jo", "Xi"])
def test_capitals_fall_where_they_should(player, name):
    assert type_in(player, name.upper()).choose("Done").settings.home == name


def test_a_capital_can_be_had_anywhere_and_typing_can_be_cancelled(player):
    assert "AB_" in type_in(player, "AB").choose("Capital").frame.words
    assert player.choose("Finish", "Cancel").settings.home == "Lions"
