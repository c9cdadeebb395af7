"""The saved matches, the latest first. Choosing one opens it."""

from pocket_cricket.common.messages import MATCHES_A_PAGE, Browse
from pocket_cricket.engine.match import Match
from pocket_cricket.engine.names import Name
from pocket_cricket.engine.players import Player
from pocket_cricket.engine.rules import Side
from pocket_cricket.engine.scoreboard import Result
from pocket_cricket.table.scoresheet import Mode, Scoresheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.screens.base import Go, Next, Screen
from pocket_cricket.ui.screens.contests.menu import contest_of
from pocket_cricket.ui.screens.play.card import card

from .counting import why_unreadable


class PastMatches(Screen):
    landing = True

    def __init__(self, context: Context, before: int | None = None) -> None:
        super().__init__(context)
        self._before = before

    @property
    def _sheets(self) -> list[Scoresheet] | None:
        """This page's sheets, plus one if there is an older page. None until they have been fetched."""
        return self.context.queries.matches(self._before)

    def is_choice(self, key: int) -> bool:
        return key <= MATCHES_A_PAGE

    def draw(self, frame: Frame) -> None:
        sheets = self._sheets
        widgets.heading(frame, "Past matches")
        widgets.choices(frame, ({4: "Older"} if len(sheets or ()) > MATCHES_A_PAGE else {}) | {WHITE: "Back"})
        if self.context.queries.failed(Browse(self._before)):
            widgets.message(frame, why_unreadable(self.context))
        elif not sheets:
            widgets.message(frame, "Looking them up..." if sheets is None else "None yet.")
        shown = enumerate((sheets or [])[:MATCHES_A_PAGE], 1)
        widgets.entries(frame, {key: (self._who(sheet), _what(sheet)) for key, sheet in shown})

    def press(self, key: int) -> Next:
        sheets = self._sheets or []
        if key <= min(MATCHES_A_PAGE, len(sheets)):
            sheet = sheets[key - 1]
            contest = contest_of(sheet)
            is_somebody_elses = sheet.is_online or (
                contest and not contest.screen.may_go_on(self.context, sheet)
            )
            if is_somebody_elses and not sheet.match.result:
                return card(self.context, sheet)
            self.context.matches.take_up(sheet)
            return Go.MATCH
        if key == 4 and len(sheets) > MATCHES_A_PAGE:
            return PastMatches(self.context, sheets[MATCHES_A_PAGE - 1].id)
        return Go.BACK if key == WHITE else None

    def _name(self, player: Player) -> Name:
        """The player's name as the records give it, where no two teams share a name."""
        return self.context.records.name_of(player) if self.context.records else player.name

    def _who(self, sheet: Scoresheet) -> list[str]:
        match, side = sheet.match, Side.HOME
        if match.result and match.result.by == "draw":
            wordings = ["{} drew with {}"]
        elif match.result and len(match.innings) == 1:
            return self._one_innings(match, match.result)
        elif match.result:
            runs = {innings.side: innings.runs for innings in match.innings}
            side, verb = match.result.winner or side, "beat" if match.result.winner else "tied"
            wordings = [f"{{}} {verb} {{}} {runs[side]}-{runs[side.other]}", f"{{}} {verb} {{}}"]
        else:
            where = self.context.settings.where(match)
            wordings = [f"{{}} v {{}}, left at {where}", f"{{}} v {{}}, at {where}", "{} v {}, left"]
        on_page = [each.match.rules.player(its) for each in self._sheets or () for its in Side]
        company = [name for player in on_page for name in (self._name(player), *player.people)]
        one, other = (self._name(match.rules.player(each)) for each in (side, side.other))
        return naming(wordings, one, other, among=company)

    def _one_innings(self, match: Match, result: Result) -> list[str]:
        runs, name = match.innings[0].runs, self._name(match.rules.player(match.batting))
        if match.rules.solo:
            return naming(f"{{}} made {runs}", name)
        verb = {"wickets": "won", "runs": "lost"}.get(result.by, "tied")
        return naming([f"{{}} {verb}, chasing {match.target}", f"{{}} {verb}"], name)


def _what(sheet: Scoresheet) -> list[str]:
    notes = "online" if sheet.is_online else "", sheet.occasion.label(sheet.match.rules)
    what = ", ".join(filter(None, (Mode.of(sheet.style).title(), *notes)))
    return [f"{what}, does not count", "Does not count"] if sheet.is_void else [what]
