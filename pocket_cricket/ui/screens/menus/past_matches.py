"""The saved matches, the latest first. Choosing one opens it."""

from collections.abc import Hashable
from functools import partial

from pocket_cricket.common.messages import MATCHES_A_PAGE, Browse
from pocket_cricket.engine import phrases
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import Player
from pocket_cricket.engine.rules import Side
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.screens.base import Go, Next, Pager, Tile, in_order
from pocket_cricket.ui.screens.contests.menu import contest_of
from pocket_cricket.ui.screens.play.card import card

from .counting import why_unreadable


class PastMatches(Pager):
    """Its pages have no numbers: each is found from the match at the edge of the last."""

    landing = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._question = Browse()

    @property
    def _found(self) -> list[Scoresheet] | None:
        return self.context.queries.sheets(self._question)

    @property
    def _sheets(self) -> list[Scoresheet]:
        """Those on this page, once they have been fetched."""
        return sorted((self._found or [])[:MATCHES_A_PAGE], key=lambda sheet: -sheet.id)

    @property
    def page_count(self) -> int:
        """It is only known whether there is more than one."""
        return 2 if self._question != Browse() or len(self._found or ()) > MATCHES_A_PAGE else 1

    @property
    def scene(self) -> Hashable:
        return self._question

    def turn(self, step: int) -> None:
        if sheets := self._sheets:
            self._question = Browse(sheets[-1].id) if step > 0 else Browse(sheets[0].id, newer=True)

    def tiles(self) -> dict[int, Tile]:
        return in_order(*(Tile("", partial(self._open, sheet), is_choice=True) for sheet in self._sheets))

    def draw_body(self, frame: Frame) -> None:
        widgets.heading(frame, "Past matches")
        if self.context.queries.failed(self._question):
            widgets.message(frame, why_unreadable(self.context))
        elif not self._found:
            widgets.message(frame, "Looking them up..." if self._found is None else "None yet.")
        shown = enumerate(self._sheets, 1)
        widgets.entries(frame, {key: (self._who(sheet.match), self._what(sheet)) for key, sheet in shown})

    def _open(self, sheet: Scoresheet) -> Next:
        contest = contest_of(sheet)
        is_somebody_elses = sheet.is_online or (contest and not contest.screen.may_go_on(self.context, sheet))
        if (is_somebody_elses or sheet.occasion.is_lost_if_left) and not sheet.match.result:
            return card(self.context, sheet)
        self.context.matches.take_up(sheet)
        return Go.MATCH

    def _name(self, player: Player) -> Name:
        """The player's name as the records give it, where no two teams share a name."""
        return self.context.records.name_of(player) if self.context.records else player.name

    def _who(self, match: Match) -> Wording:
        result, side, wording = match.result, Side.HOME, "{} v {}"
        if result and match.rules.solo:
            return naming(f"{{}} made {result.margin}", self._name(match.rules.player(match.batting)))
        if result and result.winner:
            side, wording = result.winner, "{} beat {}"
        elif result:
            wording = "{} drew with {}" if result.by == "draw" else "{} tied with {}"
        on_page = [each.match.rules.player(its) for each in self._sheets for its in Side]
        company = [name for player in on_page for name in (self._name(player), *player.people)]
        one, other = (self._name(match.rules.player(each)) for each in (side, side.other))
        return naming(wording, one, other, among=company)

    def _what(self, sheet: Scoresheet) -> list[str]:
        """The score, and as much as fits of what the match was."""
        match, mode = sheet.match, Mode.of(sheet.style).value
        notes = ["online" if sheet.is_online else "", sheet.occasion.label(match.rules)]
        notes = ["does not count"] if sheet.is_void else notes
        score = self._score(match)
        wordings = [score, mode, *notes], [score, *notes], [score, mode], [score]
        return [", ".join(filter(None, parts)) for parts in wordings]

    def _score(self, match: Match) -> str:
        if not match.result:
            return f"left at {self.context.settings.where(match)}"
        if match.rules.solo:
            return ""
        if match.rules.target:  # only one side has a score, so the margin says more
            is_tie = match.result.by == "tie"
            return "scores level" if is_tie else phrases.verdict(match.result, match.rules)[1]
        return " to ".join(str(runs) for runs in sorted((each.runs for each in match.innings), reverse=True))
