"""The saved matches, the latest first. Choosing one opens it."""

from pocket_cricket.table.sheet import Sheet
from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import widgets
from pocket_cricket.ui.draw.frame import Frame, naming
from pocket_cricket.ui.keypad import WHITE
from pocket_cricket.ui.messages import MATCHES_A_PAGE, Browse
from pocket_cricket.ui.screens.base import Go, Next, Screen
from pocket_cricket.ui.screens.play.card import card
from pocket_cricket.ui.settings import Mode, Settings

UNREADABLE = "The saves cannot be read."


class PastMatches(Screen):
    landing = True

    def __init__(self, context: Context, before: int | None = None) -> None:
        super().__init__(context)
        self._before = before

    @property
    def _sheets(self) -> list[Sheet] | None:
        """One more than is shown, if there are more."""
        return self.context.queries.matches(self._before)

    def is_choice(self, key: int) -> bool:
        return key <= MATCHES_A_PAGE

    def draw(self, frame: Frame) -> None:
        sheets = self._sheets
        widgets.heading(frame, "Past matches")
        widgets.choices(frame, ({4: "Older"} if len(sheets or ()) > MATCHES_A_PAGE else {}) | {WHITE: "Back"})
        if self.context.queries.failed(Browse(self._before)):
            widgets.message(frame, UNREADABLE)
        elif not sheets:
            widgets.message(frame, "Looking them up..." if sheets is None else "None yet.")
        shown, settings = enumerate((sheets or [])[:MATCHES_A_PAGE], 1), self.context.settings
        widgets.entries(frame, {key: (_who(sheet, settings), _what(sheet)) for key, sheet in shown})

    def press(self, key: int) -> Next:
        sheets = self._sheets or []
        if key <= min(MATCHES_A_PAGE, len(sheets)):
            sheet = sheets[key - 1]
            if sheet.remote and not sheet.match.result:  # it cannot go on without the other player
                return card(self.context, sheet.match)
            self.context.matches.take_up(sheet)
            return Go.MATCH
        if key == 4 and len(sheets) > MATCHES_A_PAGE:
            return PastMatches(self.context, sheets[MATCHES_A_PAGE - 1].id)
        return Go.BACK if key == WHITE else None


def _who(sheet: Sheet, settings: Settings) -> list[str]:
    match, rules = sheet.match, sheet.match.rules
    if not match.result:
        so_far = settings.score(match.innings[-1], rules) if match.innings else "the toss"
        sides = f"{rules.home} v {rules.away}"
        return [f"{sides}, left at {so_far}", *naming(f"{{}} v {{}}, at {so_far}", rules.home, rules.away)]
    runs = {innings.side: innings.runs for innings in match.innings}
    side = match.result.winner or match.innings[0].side
    one, other, verb = rules.name(side), rules.name(side.other), "beat" if match.result.winner else "tied"
    return naming(f"{{}} {verb} {{}} {runs[side]}-{runs[side.other]}", one, other)


def _what(sheet: Sheet) -> list[str]:
    computer = sheet.computer_throughout or sheet.opponent
    notes = [Mode.of(sheet.match.rules.game, sheet.real_dice).title()]
    if computer:
        notes.append(f"computer: {sheet.level_for(computer).capitalize()}")
    if sheet.series:
        notes.append("Urn")
    return [", ".join(notes), ", ".join(notes[1:])]
