import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from player import played
from pocket_cricket.engine import scorecard
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.notation import NotationError, read, write
from pocket_cricket.engine.players import Kind, Player
from pocket_cricket.engine.rules import Chase, Game, Rules, Side, Solo, TwoInnings

names = (
    st.text(st.sampled_from(" ,#\"'\\=“”Ré1-") | st.characters(categories=["L", "N", "P", "S"]), max_size=12)
    .map(lambda name: unicodedata.normalize("NFC", name))
    .filter(lambda name: name.strip() and len(name) <= 12)
    .map(lambda name: Player(Kind.PERSON, Name(name)))
)
sides, limits = st.sampled_from(Side), st.none() | st.integers(1, 20)
overs = st.builds(TwoInnings, st.integers(1, 20))
shapes = (
    st.builds(TwoInnings, limits, st.none() | sides)
    | st.builds(Solo, limits, sides)
    | st.builds(Chase, st.integers(1, 999), st.none() | st.integers(1, 120), sides)
)
rules = (
    st.builds(Rules, st.just(Game.DICE), overs, st.integers(1, 10), tactical=st.just(True))
    | st.builds(Rules, st.just(Game.DICE), shapes, st.integers(1, 10), names, names)
    | st.builds(
        Rules,
        st.just(Game.HAND),
        shapes,
        st.integers(1, 3),
        names,
        names,
        st.sampled_from(Side),
        st.integers(0, 20),
    )
)


@settings(max_examples=40)
@given(rules, st.integers(), st.integers(0, 300))
def test_round_trip(rules, seed, moves):
    match = played(rules, seed, moves)
    again = read(write(match))
    assert (again.rules, again.moves) == (match.rules, match.moves)
    assert scorecard.as_data(again) == scorecard.as_data(match)


@given(st.sampled_from(["", "dice ", "hand ", "dice K6 K1 bat "]), st.text('RKC0169-=nb "\\\n#,\x1bhomeK'))
def test_any_text_is_a_match_or_one_printable_line(start, rest):
    try:
        read(start + rest)
    except NotationError as error:
        assert str(error).startswith("line ")
        assert str(error).isprintable()


@pytest.mark.parametrize(
    "typed",
    [
        '\ufeffDICE Overs=5 HOME="The Lads"\r\n\r\nk6,k1,BAT\rr2 c3 k4 # a two\n',
        "# Saturday\ndice\tovers = 5, home=“The Lads”#us\nK6\u00a0K1 bat R2C3K4",
        'dice overs=05 home="The\\u0020Lads" K 6 K 1 bat R2, C3, K4,',
    ],
)
def test_dice_as_people_type_it(typed):
    assert write(read(typed)) == 'dice overs=5 home="The Lads" K6 K1 bat R2 C3 K4'


def test_hand_as_people_type_it():
    typed = "Hand even=AWAY noball=10% away=O'Neil 2 - 5 Bowl 3\u20134 2-3 NB"
    assert write(read(typed)) == "hand away=O'Neil even=away noball=10 2-5 bowl 3-4 2-3nb"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dice\nK6 K1 bat\nR2 C3 G4", "line 3: G4: the black die (K) was due"),
        ("dice K6 K1 bat R2 K1", "K1: a yellow die (C or A) was due"),
        ("dice K7", "K7: a die's faces are 1 to 6"),
        ("dice K66", "K66: the black die"),
        ("dice K6 K1 R1", "(bat or bowl) was due"),
        ("dice wickets=1 K6 K1 bat R1 R1 R1", "already over"),
        ("hand 2-5nb", "the toss (such as 2-5) was due"),
        ("hand 0-5", "picks are 1 to 6"),
        ("", "the game (dice or hand) was due"),
        ("golf", "golf: the game"),
        ("dice overs=21", "overs must be none or 1 to 20"),
        ("hand overs=21", "overs must be none or 1 to 20"),
        ("hand wickets=many", "wickets must be 1 to 10"),
        ("dice rules=tactical K6 K1 bat R2", "(cautious or aggressive) was due"),
        ("dice rules=tactical K6 K1 bat cautious R2 A1", "the cautious die (C) was due"),
        ("dice overs=none rules=tactical", "a limit on overs"),
        ("dice K6 K1 bat cautious", "the red die"),
        ("hand noball=21", "noball must be 0 to 20"),
        ("hand even=us", "even must be home or away"),
        ("dice even=home", "the options of dice are"),
        ("dice overs=1 overs=2", "set twice"),
        ("dice K6 overs=2", "before the toss"),
        ("dice home=Thirteenchars", "at most 12"),
        ("dice home= K6 K1", "home has no value"),
        ('dice home="Mum', "an option is written like"),
        ("dice home=The Lads", "a name with a space needs double quotes"),
        ('dice home=""', "cannot be blank"),
        ('dice home="a\\x"', "JSON string"),
        ('dice home="\\u001b[2J"', "does not print"),
    ],
)
def test_refusal_names_the_place_and_the_cause(text, message):
    with pytest.raises(NotationError) as refusal:
        read(text)
    assert message in str(refusal.value)
