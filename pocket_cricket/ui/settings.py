"""What the players have chosen from the menus."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from pocket_cricket.computer.levels import Level
from pocket_cricket.engine import phrases, scorebook
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.rules import TACTICAL_OVERS, Game, Rules, Side
from pocket_cricket.engine.scoreboard import Innings, Total
from pocket_cricket.engine.sides import usual_line_up

from .presets import distinct

BRIGHTNESSES = {"low": 0x20, "medium": 0x70, "high": 0xFF}  # as the panel's contrast
DIMMED = 0x01


class Mode(StrEnum):
    DICE = "dice"
    HAND = "hand"
    SCORER = "scorer"

    @classmethod
    def of(cls, game: Game, real_dice: bool) -> "Mode":
        return cls.SCORER if real_dice else cls(game)

    @property
    def game(self) -> Game:
        return {Mode.DICE: Game.DICE, Mode.HAND: Game.HAND, Mode.SCORER: Game.DICE}[self]


class PanelType(StrEnum):
    SH1106 = "sh1106"
    SSD1306 = "ssd1306"

    @property
    def other(self) -> "PanelType":
        return PanelType.SSD1306 if self is PanelType.SH1106 else PanelType.SH1106


@dataclass
class Settings:
    lengths: dict[Mode, tuple[int | None, int]] = field(default_factory=dict)  # overs and wickets
    home: str = "Lions"
    away: str = "Roos"
    line_ups: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by the side's name
    typed_names: tuple[str, ...] = ()  # the latest first
    no_ball_percent: int = 5
    dice_level: Level = Level.TEST
    hand_level: Level = Level.TEST
    tactical: bool = False
    scorer_tactical: bool = False
    meter: bool = True
    quick: bool = False
    countdown: bool = True
    wickets_first: bool = False
    sound: bool = False  # this is a cricket ground
    brightness: str = "high"
    flip: bool = False
    panel: PanelType | None = None  # None until somebody chooses

    def adopt(self, saved: "Settings") -> None:
        """The saves have opened late. Take their settings, but for those that have been changed meanwhile."""
        line_ups = saved.line_ups | self.line_ups
        typed_names = distinct(*self.typed_names, *saved.typed_names)
        lengths = saved.lengths | self.lengths
        defaults = Settings()
        if (self.home, self.away) != (defaults.home, defaults.away):  # they are chosen as a pair
            saved = replace(saved, home=self.home, away=self.away)
        for name, default in vars(defaults).items():
            if getattr(self, name) == default:
                setattr(self, name, getattr(saved, name))
        self.line_ups, self.typed_names, self.lengths = line_ups, typed_names, lengths

    def rules(self, mode: Mode) -> Rules:
        rules = replace(
            Rules.standard(mode.game),
            home=self.home,
            away=self.away,
            home_batters=self.line_up(self.home),
            away_batters=self.line_up(self.away),
        )
        overs, wickets = self.lengths.get(mode, (rules.overs, rules.wickets))
        no_balls = self.no_ball_percent if mode.game.laws.drawn_no_balls else rules.no_ball_percent
        tactical = {Mode.DICE: self.tactical, Mode.HAND: False, Mode.SCORER: self.scorer_tactical}[mode]
        overs = overs or (TACTICAL_OVERS if tactical else None)
        return replace(rules, overs=overs, wickets=wickets, no_ball_percent=no_balls, tactical=tactical)

    def name(self, side: Side) -> str:
        return self.home if side is Side.HOME else self.away

    def christen(self, side: Side, name: str) -> None:
        """Taking the other side's name swaps the two, since a scoreboard cannot tell namesakes apart."""
        if name.casefold() == self.name(side.other).casefold():
            setattr(self, side.other, self.name(side))
        setattr(self, side, name)

    def line_up(self, side_name: str) -> tuple[str, ...]:
        picked = {name.casefold(): batters for name, batters in self.line_ups.items()}
        return picked.get(side_name.casefold(), usual_line_up(side_name))

    def keep_line_up(self, side_name: str, batters: Sequence[str]) -> None:
        others = {
            name: kept for name, kept in self.line_ups.items() if name.casefold() != side_name.casefold()
        }
        is_usual = tuple(batters) == usual_line_up(side_name)
        self.line_ups = others if is_usual else {side_name: tuple(batters)} | others

    def take_turns_after(self, match: Match) -> None:
        """At the result, keep a rematch's batting orders for a match that is begun from the menus instead."""
        if not match.result:
            return
        following = scorebook.rules_for_rematch(match)
        for side in Side:
            name = match.rules.name(side)
            if self.line_up(name) == match.rules.line_up(side) != following.line_up(side):
                self.keep_line_up(name, following.line_up(side))

    def score(self, innings: Innings | Total, rules: Rules) -> str:
        return phrases.score(innings, rules, self.wickets_first)

    def level(self, game: Game) -> Level:
        return {Game.DICE: self.dice_level, Game.HAND: self.hand_level}[game]
