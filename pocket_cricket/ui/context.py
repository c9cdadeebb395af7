"""What every screen may reach: the time, the settings, the equipment, notices and the match in hand."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING

from pocket_cricket.common.messages import Equipment, PowerOff, Request, Sound, Stored, Trouble
from pocket_cricket.common.settings import PanelType
from pocket_cricket.engine.dice import FACES, Die, Roll
from pocket_cricket.engine.names import Name

from .battery import Battery
from .draw.commentary import Captions
from .draw.frame import INSTANT, Wording
from .draw.overlays import Notice
from .playing.in_hand import MatchInHand
from .playing.matches import Matches
from .playing.queries import Queries
from .playing.saving import Saving
from .standby import Standby

if TYPE_CHECKING:
    from pocket_cricket.records.records import Records


class Context:
    def __init__(
        self,
        rng: Random,
        now: float,
        equipment: Equipment,
        stored: Stored,
        request: Callable[[Request], None],
    ) -> None:
        self.now = now
        self.rng, self._request = rng, request
        self.equipment = equipment
        self.settings = stored.settings
        self.notice: Notice | None = None
        self.panel_on_trial: PanelType | None = None
        self.captions = Captions(stored.last_id)
        self.battery = Battery()
        self.standby = Standby(now, equipment.handheld)
        self.saving = Saving(now, stored)
        self.queries = Queries(request, keeps_solutions=equipment.handheld)
        self.matches = Matches(
            rng,
            lambda: self.now,
            stored,
            self.saving,
            self.queries,
            request,
            self.notify,
            keeps_records=equipment.handheld,
        )

    @property
    def in_hand(self) -> MatchInHand:
        return self.matches.in_hand

    @property
    def trouble(self) -> Trouble | None:
        """Why play is not being saved, here or on a server."""
        view = self.in_hand.view
        is_server_failing = view and view.presence and not view.presence.saving
        return self.saving.trouble or (Trouble.SERVER if is_server_failing else None)

    @property
    def records(self) -> "Records | None":
        """None until the saves have opened and their matches have been counted."""
        figures = self.matches.archive.figures
        return figures.records if figures else None

    @property
    def panel(self) -> PanelType:
        return self.equipment.display(self.settings, self.panel_on_trial).panel

    def reached(self, moment: float) -> bool:
        return self.now + INSTANT >= moment

    def roll(self, die: Die) -> Roll:
        return Roll(die, self.rng.choice(FACES))

    def shuffled(self, names: Sequence[Name]) -> list[Name]:
        return self.rng.sample(names, len(names))

    def lock(self) -> None:
        self.in_hand.pause()
        self.standby.lock(self.now)

    def notify(self, title: str, detail: Wording) -> None:
        self.notice = Notice(title, detail, self.now)
        self.sound(Sound.WARNING)

    def sound(self, sound: Sound) -> None:
        if self.settings.sound:
            self._request(sound)

    def power_off(self, unattended: bool = False) -> None:
        self._request(PowerOff(unattended))
