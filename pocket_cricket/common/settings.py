"""What the players have chosen from the menus."""

# ruff: noqa: RUF009 (the defaults are descriptors)

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from operator import attrgetter, is_not
from typing import Any

from pocket_cricket.computer.levels import LEVELS, Level
from pocket_cricket.engine import phrases, players, scorebook
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name, distinct
from pocket_cricket.engine.players import COMPUTERS, LIONS, ROOS, Kind, Player, name_for_team, person
from pocket_cricket.engine.position import Position
from pocket_cricket.engine.rules import TACTICAL_OVERS, Game, Rules, Side, TwoInnings
from pocket_cricket.engine.scoreboard import Innings, Total
from pocket_cricket.table.scoresheet import Mode, Style

from .presets import PEOPLE
from .setting import Dial, Setting, switch

BRIGHTNESSES = {"low": 0x20, "medium": 0x70, "high": 0xFF}  # as the panel's contrast
DIMMED = 0x01
USUAL_HOME, USUAL_AWAY = person(LIONS), person(ROOS)
_settings_that_have_names = attrgetter("home", "away", "tourist", "teams", "typed_names")


class PanelType(StrEnum):
    SH1106 = "sh1106"
    SSD1306 = "ssd1306"

    @property
    def other(self) -> "PanelType":
        return PanelType.SSD1306 if self is PanelType.SH1106 else PanelType.SH1106


Lengths = dict[Mode, tuple[int | None, int]]  # overs and wickets


def _read_lengths(saved: Mapping[str, Any]) -> Lengths:
    lengths = {Mode(mode): (overs and int(overs), int(wickets)) for mode, (overs, wickets) in saved.items()}
    for mode, (overs, wickets) in lengths.items():
        Rules(mode.game, TwoInnings(overs), wickets)  # which raises if it cannot be played
    return lengths


def _read_player(saved: Mapping[str, Any]) -> Player:
    line_up, members = (tuple(map(Name, saved[key])) for key in ("line_up", "members"))
    return Player(Kind(saved["kind"]), Name(saved["name"]), line_up, members)


def _read_position(saved: Sequence[Any]) -> Position:
    position = Position(*saved)
    position.rules(Game.DICE)  # which raises if it cannot be played
    return position


def _orders(player: Player) -> tuple[tuple[Name, ...], tuple[Name, ...]]:
    return player.line_up, player.members


def _level(game: Game) -> Dial[Level]:
    return Dial("Level", Level.TEST, {level: str(level.billing) for level in LEVELS[game]})


@dataclass
class Settings:
    """Each setting is declared here alone, and is saved under its name. Lists have the latest first."""

    lengths: Setting[Lengths] = Setting({}, _read_lengths)
    home: Setting[Player] = Setting(USUAL_HOME, _read_player)
    away: Setting[Player] = Setting(USUAL_AWAY, _read_player)
    tourist: Setting[Player | None] = Setting(None, lambda saved: saved and _read_player(saved))
    teams: Setting[tuple[Player, ...]] = Setting((), lambda saved: tuple(map(_read_player, saved)))
    typed_names: Setting[tuple[Name, ...]] = Setting((), lambda saved: tuple(map(Name, saved)))
    own_chase: Setting[Position] = Setting(Position(20, 12, 3), _read_position)
    overs_each: Dial[int] = Dial("Overs", 2, {n: f"{n} each" for n in (1, 2, 3, 5)})
    no_ball_percent: Dial[int] = Dial("No ball", 5, {n: f"{n}%" for n in (0, 2, 5, 10, 15, 20)})
    dice_level: Dial[Level] = _level(Game.DICE)
    hand_level: Dial[Level] = _level(Game.HAND)
    tactical: Dial[bool] = switch("Tactical")
    scorer_tactical: Dial[bool] = switch("Tactical")
    meter: Dial[bool] = Dial("Chance to win", True, {True: "shown", False: "hidden"})
    quick: Dial[bool] = switch("Quick")
    countdown: Dial[bool] = switch("Clock", default=True)
    wickets_first: Dial[bool] = Dial("Score", False, {False: "like 87/3", True: "like 3/87"})
    sound: Dial[bool] = switch("Sound")  # off, since this is a cricket ground
    auto_off: Dial[bool] = Dial("Power", True, {True: "auto off", False: "stays on"})
    brightness: Dial[str] = Dial("Light", "high", {level: level for level in BRIGHTNESSES})
    flip: Dial[bool] = switch("Flip")
    panel: Setting[PanelType | None] = Setting(None, lambda saved: saved and PanelType(saved))

    def copy(self) -> "Settings":
        return replace(self, lengths=self.lengths.copy())

    def differ_from(self, copy: "Settings") -> bool:
        """Whether anything has been set since that copy was made, even to another spelling of one name."""
        ours, theirs = map(_settings_that_have_names, (self, copy))
        return vars(self) != vars(copy) or any(map(is_not, ours, theirs))

    def adopt(self, saved: "Settings") -> None:
        """The saves have opened late. Take their settings, but for those that have been changed meanwhile."""
        teams = tuple({team.id: team for team in (*self.teams, *saved.teams)}.values())
        typed_names = distinct(*self.typed_names, *saved.typed_names)
        lengths = saved.lengths | self.lengths
        defaults = Settings()
        if (self.home, self.away) != (defaults.home, defaults.away):  # they are chosen as a pair
            saved = replace(saved, home=self.home, away=self.away)
        for name, default in vars(defaults).items():
            if getattr(self, name) == default:
                setattr(self, name, getattr(saved, name))
        self.teams, self.typed_names, self.lengths = teams, typed_names, lengths

    def rules(self, mode: Mode) -> Rules:
        rules = replace(Rules.standard(mode.game), home=self.home, away=self.away)
        overs, wickets = self.lengths.get(mode, (rules.overs, rules.wickets))
        no_balls = self.no_ball_percent if mode.game.laws.drawn_no_balls else rules.no_ball_percent
        tactical = {Mode.DICE: self.tactical, Mode.HAND: False, Mode.SCORER: self.scorer_tactical}[mode]
        overs = overs or (TACTICAL_OVERS if tactical else None)
        return replace(
            rules, shape=TwoInnings(overs), wickets=wickets, no_ball_percent=no_balls, tactical=tactical
        )

    def player(self, side: Side) -> Player:
        return self.home if side is Side.HOME else self.away

    @property
    def on_tour(self) -> Player:
        """Whose Tour it is. It is the home side's until somebody has been chosen, or has played on it."""
        return self.tourist or self.home

    def choose(self, side: Side, player: Player) -> None:
        """Nobody plays for both sides: the other swaps with this one, or gives up whoever they share."""
        other = self.player(side.other)
        staying = [
            name for name in (other.line_up if other.members else other.people) if name not in player.people
        ]
        if other.id == player.id:
            other = self.player(side)
        elif not staying or (other.name == player.name and not other.members):
            other = next(
                usual
                for usual in (USUAL_AWAY, USUAL_HOME, *map(person, PEOPLE))
                if usual.name not in (player.name, *player.people)
            )
        elif len(staying) < len(other.people) or other.name == player.name:
            other = self.team_of(staying, against=player)
        setattr(self, side, player)
        setattr(self, side.other, other)

    def team_of(
        self, members: Sequence[Name], name: Name | None = None, against: Player | None = None
    ) -> Player:
        """The team of these people in this order. One person alone is no team.

        A team is remembered once it has played or been given a `name`. It then keeps that name unless it is
        given another, and never has anybody else's.
        """
        if len(members) == 1:
            return person(members[0])
        team = players.team(members[0], members)
        others = [other for other in self.teams if other.id != team.id]
        people = *members, *self.home.people, *self.away.people, *self.typed_names, *PEOPLE, LIONS, ROOS
        taken = {*(other.name for other in (*others, against) if other), *people, *COMPUTERS}
        name = name or next((known.name for known in self.teams if known.id == team.id), None)
        if name is None:
            return replace(team, name=name_for_team(members, taken))
        team = replace(team, name=name.apart_from(taken))
        self.teams = (team, *others)
        return team

    def remember(self, typed: Name) -> None:
        """Keep a person's name for the lists. A team that has that name gives it up."""
        self.typed_names = distinct(typed, *self.typed_names)
        if team := next(
            (each for each in (*self.teams, self.home, self.away) if each.members and each.name == typed),
            None,
        ):
            team = self.team_of(team.line_up)
            self.home, self.away = (team if each.id == team.id else each for each in (self.home, self.away))

    def follow(self, before: Match | None, after: Match) -> None:
        """Take in a match's moves: remember the teams that have now played, and have them take turns."""
        if after.move and not (before and before.move):
            unknown = {after.rules.home.id, after.rules.away.id} - {team.id for team in self.teams}
            if new := [side for side in (self.home, self.away) if side.members and side.id in unknown]:
                self.teams = (*new, *self.teams)
        self._take_turns(before, after)

    def _take_turns(self, before: Match | None, after: Match) -> None:
        """Rotate the teams' batting and bowling orders when a match ends, and back if that is undone."""
        if not (after.result or (before and before.result)):
            return
        was = scorebook.rules_for_rematch(before) if before and before.result else after.rules
        now = scorebook.rules_for_rematch(after) if after.result else after.rules
        reordered = {_orders(was.player(side)): _orders(now.player(side)) for side in Side}

        def in_turn(player: Player) -> Player:
            line_up, members = reordered.get(_orders(player), _orders(player))
            return replace(player, line_up=line_up, members=members)

        self.home, self.away, self.teams = (
            in_turn(self.home),
            in_turn(self.away),
            tuple(map(in_turn, self.teams)),
        )

    def score(self, innings: Innings | Total, rules: Rules) -> str:
        return phrases.score(innings, rules, self.wickets_first)

    def where(self, match: Match) -> str:
        """Where a match stands, to follow "at" or "from"."""
        if match.at_break:
            return "the break"
        return self.score(match.innings[-1], match.rules) if match.innings else "the toss"

    def style(self, mode: Mode) -> Style:
        return Style.QUICK if mode is Mode.DICE and self.quick else Style(mode)

    def level(self, game: Game) -> Level:
        return {Game.DICE: self.dice_level, Game.HAND: self.hand_level}[game]
