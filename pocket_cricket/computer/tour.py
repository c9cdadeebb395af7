"""The Tour's twelve opponents. `make bench-tour` checks their chases and defences."""

from dataclasses import replace
from typing import NamedTuple

from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import Kind, Player
from pocket_cricket.engine.position import Position
from pocket_cricket.engine.rules import Game, Rules, Side

from . import phrasebook as habits
from .character import Character
from .levels import Level
from .stars import Star


class Stop(NamedTuple):
    name: str  # saved with each match, so it must not change
    story: str
    hint: str
    character: Character
    chase: Position
    defence: Position
    level: Level = Level.VILLAGE

    def rules(self, star: Star, player: Player) -> Rules:
        """The standard game, whatever the settings, with `player` at home."""
        rules, name = Rules.standard(Game.HAND), Name(self.name)
        if star is Star.CHASE:
            rules = self.chase.rules(Game.HAND)
        elif star is Star.DEFEND:
            rules = self.defence.rules(Game.HAND, chasers=Side.AWAY)
        return replace(rules, home=player, away=Player(Kind.COMPUTER, name, (name,)))


STOPS = {
    stop.name: stop
    for stop in (
        Stop(
            "Slogger Sam",
            "Broke three windows before breakfast. Not sorry.",
            "Is one number always there?",
            Character(habits.LOVES[6], 0.9), Position(60, 15, 2), Position(13, 12, 3),
        ),
        Stop(
            "Stepper Stef",
            "Takes the pavilion stairs, and never the lift.",
            "Read my row left to right.",
            Character(habits.COUNTS_UP, 0.9), Position(90, 18, 2), Position(20, 12, 3),
        ),
        Stop(
            "Echo Ellie",
            "Lives in a cave. A cave. Likes it there. There.",
            "Where did I get that from?",
            Character(habits.COPIES, 0.85), Position(90, 18, 2), Position(18, 12, 3),
        ),
        Stop(
            "Rocket Raj",
            "Built a bowling machine that landed in the next county.",
            "Think of a lift-off.",
            Character(habits.COUNTS_DOWN, 0.8), Position(90, 18, 2), Position(16, 12, 3),
        ),
        Stop(
            "Seesaw Sue",
            "Tea or cake? Cake or tea? She has never decided.",
            "Look at every other pick.",
            Character(habits.GOES_BACK, 0.8), Position(92, 18, 2), Position(15, 18, 5),
        ),
        Stop(
            "Limpet Len",
            "Has sat in the same deckchair for forty summers.",
            "What makes me budge?",
            Character(habits.MOVES_AFTER_A_SIX, 0.75), Position(92, 18, 2), Position(11, 18, 5),
        ),
        Stop(
            "Topper Tia",
            "Whatever you have done, she has done one better.",
            "Start from your last pick.",
            Character(habits.ABOVE_MY_LAST[1], 0.7), Position(92, 18, 2), Position(12, 12, 3),
        ),
        Stop(
            "Muddle Mo",
            "Keeps the score, and loses his place at every cheer.",
            "Watch me after a wicket.",
            Character(habits.RESTARTS_AFTER_A_WICKET, 0.7), Position(96, 18, 2), Position(11, 12, 3),
        ),
        Stop(
            "Tardy Tamsin",
            "Arrives at lunch, and laughs at yesterday's jokes.",
            "Look further back in your row.",
            Character(habits.COPIES_LATE, 0.7), Position(90, 18, 2), Position(13, 12, 3),
        ),
        Stop(
            "Magpie Max",
            "Whatever you treasure most, he wants it.",
            "Count the numbers in your row.",
            Character(habits.CHASES_MY_FAVOURITE, 0.65), Position(92, 18, 2), Position(9, 12, 3),
        ),
        Stop(
            "Test XI",
            "Has done the sums, and has no habit at all.",
            "Mix it up, and lean high.",
            Character(), Position(50, 12, 2), Position(18, 12, 2), Level.TEST,
        ),
        Stop(
            "Legend",
            "Has no habit, but is learning yours.",
            "Have no pattern of your own.",
            Character(), Position(50, 12, 2), Position(14, 12, 2), Level.LEGEND,
        ),
    )
}  # fmt: skip
