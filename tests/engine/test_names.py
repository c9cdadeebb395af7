import re
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from player import Player, named
from pocket_cricket.engine import phrases
from pocket_cricket.engine.names import BadName, Name
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.ui.draw.fonts import SMALL, TITLE
from pocket_cricket.ui.draw.naming import naming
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
    player.settings.home, player.settings.away = named(name), named(name[:-1] + "x")
    player.settings.lengths[Mode.DICE] = (2, 3)
    player.choose("More", "Names", "Teams", "Back", "Back", "Back", "Dice", "Two players").play_out()
    assert player.choose("Card").turn(10).match.rules.home.name.spelt == name
    player.choose("Back", "Home", "More", "Records", "Matches", "Back", "Head to head", "Back")
    player.choose("Bests & players").turn(4)


@pytest.mark.parametrize("name", ["\u200d", "\u3164", "\u2800\u2800", "\u0301", " \u200c "])
def test_a_name_with_nothing_to_see_is_refused(name):
    with pytest.raises(BadName):
        Name.typed(name)


def test_a_verb_is_right_for_one_or_many():
    names = ("Lions", "The Twins", "Mum", "James", "Tigers")
    assert [phrases.does(Name(name), "win") for name in names] == [
        "Lions win",
        "The Twins win",
        "Mum wins",
        "James won",
        "Tigers won",
    ]


def type_in(player, letters):
    player.choose("More", "Names", "Lions", "Type a new name")
    for letter in letters:
        group = next(number for number, group in enumerate(GROUPS) if letter in group)
        player.pick(group + 1, GROUPS[group].index(letter) + 1)
    return player.choose("Finish")


@pytest.mark.parametrize("name", ["Dad's XI", "O'Brien", "Mary-Jo", "Xi"])
def test_capitals_fall_where_they_should(player, name):
    assert type_in(player, name.upper()).choose("Done").settings.home.name.spelt == name


def test_a_capital_can_be_had_anywhere_and_typing_can_be_cancelled(player):
    assert "AB_" in type_in(player, "AB").choose("Capital").frame.words
    assert player.choose("Finish", "Cancel").settings.home == named("Lions")


@pytest.mark.parametrize(
    "pair", ["I\u015f\u0131l \u0131\u015f\u0131l", "\u0130pek ipek", "MUM mum", "D'Arcy d\u2019arcy"]
)
def test_one_name_in_another_letter_case_is_one_person(pair):
    assert len(set(map(Name, pair.split()))) == 1


def test_only_one_module_folds_a_names_case():
    root = Path(__file__).parents[2]
    sources = [*root.glob("pocket_cricket/**/*.py"), *root.glob("firmware/**/*.py")]
    assert [file.name for file in sources if "casefold" in file.read_text("utf-8")] == ["names.py"]


alike = st.builds(
    lambda start, middle, end: f"{start}{middle}{end}"[:12],
    st.sampled_from(["Alexand", "Al", "AI", "Łuk", "Luk", "张", "😀"]),
    st.text("aerlI .ëé张章", max_size=4),
    st.sampled_from(["", "a", "er", "'s XI", " XI"]),
)


@settings(max_examples=150)
@given(st.lists(alike.map(Name.typed), min_size=2, max_size=5, unique=True))
@example([Name("Alexander"), Name("Alexandra"), Name("Alexand's XI"), Name("Alex")])
def test_no_form_of_one_name_is_drawn_like_any_form_of_another(company):
    for font in (SMALL, TITLE):
        drawn = [
            {(font.width(form), font.ink(form).mask.tobytes()) for form in naming("{}", name, among=company)}
            for name in company
        ]
        assert not any(one & other for one, other in combinations(drawn, 2))


def test_a_team_keeps_its_xi_and_a_long_name_gives_way_before_a_short_one():
    assert all(form.endswith(" XI") for form in naming("{}", Name("Grandad's XI")))
    assert "Alex.er v Alex.ra" in naming("{} v {}", Name("Alexander"), Name("Alexandra"))
    assert "Ann v Bart." in naming("{} v {}", Name("Ann"), Name("Bartholomew"))
    assert list(naming(["{} won", "Won"], Name("Ann")))[:2] == ["Ann won", "Won"]


@pytest.mark.parametrize("mode", Mode)
def test_a_short_name_is_never_cut(player, mode):
    player.settings.home, player.settings.away, seen = named("Emma"), named("Lions"), set()
    player.settings.lengths[mode], player.after_step = (2, 3), lambda: seen.update(player.frame.words)
    player.choose(mode.title()).tap(1, 3).after(12).play_out().after(8).choose("Card").turn(12)
    player.choose("Back", "Home", "More", "Records", "Matches", "Back", "Head to head", "Back")
    player.choose("Bests & players", "Players").turn()
    assert [words for words in seen if re.search(r"\b(E|Em|L|Li|Lio)\.", words)] == []
