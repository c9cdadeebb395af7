"""One picture for the panel, with the words on it and the moment at which it goes stale."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence

from PIL import Image, ImageDraw

from pocket_cricket.common.messages import Display, Equipment, Sound
from pocket_cricket.engine.match import Match

from .fonts import SMALL, Fonts
from .lettering import Align, Box, Lettering, typesetter
from .naming import Named

WIDTH, HEIGHT = 128, 64
BAND = 16  # the rows above this are yellow on two-colour panels
INSTANT = 1e-6  # slack for sums of seconds, so that waking at a deadline always passes it

Wording = str | Sequence[str] | Named
"""Some words, or several ways to put them with the best first."""

_BLANK = Image.new("1", (WIDTH, HEIGHT))
NOT_SAVING = "NOT SAVING"


class Frame:
    def __init__(self, now: float, equipment: Equipment = Equipment()) -> None:
        self.now = now
        self.keycaps = equipment.keycaps
        self._set_line = typesetter(equipment.keycaps, equipment.lines_kept)
        self.alert = ""  # a lasting warning, shown by any heading that has room
        self.display = Display()
        self.lit = True
        self.locked = False
        self.top = 0  # no text is written above this row
        self.scene = 0
        self.button = ""  # what a hold would do
        self.on_release: tuple[int, ...] = ()  # keys that act on release, since they may also be held
        self.code = ""  # a private game's code, which a page offers for copying
        self.stay_awake = False  # a phone that slept now would miss its turn, or count as away
        self.afresh = False  # the panel is to be set up again
        self.match: Match | None = None  # the match in hand, as far as it has been shown
        self.sounds: set[tuple[Sound, float]] = set()
        self.image = _BLANK.copy()
        self.words: list[str] = []
        self.lettering: list[Lettering] = []
        self.keys: tuple[int, ...] = ()
        self.countdown: int | None = None
        self.stale_at = math.inf
        self.moving: list[Callable[[Frame], None]] = []  # each draws on the copy that `at` gives it

    @property
    def words_but_the_countdown(self) -> list[str]:
        """The words without the countdown, so that the screen is not read out again each second."""
        return self.words[:-1] if self.countdown and self.words[-1:] == [str(self.countdown)] else self.words

    @property
    def pen(self) -> ImageDraw.ImageDraw:
        return ImageDraw.Draw(self.image)

    def at(self, now: float) -> "Frame":
        """A copy, with the `moving` parts drawn for `now`. The rest must not be stale by then."""
        frame = object.__new__(Frame)
        vars(frame).update(vars(self), now=now, moving=[*self.moving])
        if self.moving:
            frame.image = self.image.copy()
            frame.words, frame.lettering, frame.sounds = [*self.words], [*self.lettering], {*self.sounds}
            while frame.moving:
                frame.moving.pop(0)(frame)
        return frame

    def before(self, moment: float) -> bool:
        """Whether `moment` is still to come. Asking books a new frame for then, so nothing has to poll."""
        if self.now + INSTANT >= moment:
            return False
        self.stale_at = min(self.stale_at, moment)
        return True

    def sound(self, sound: Sound, moment: float) -> None:
        """Make a sound at `moment`. A frame drawn more than a quarter of a second later stays silent."""
        if not self.before(moment) and self.now < moment + 0.25:
            self.sounds.add((sound, moment))

    def step(self, start: float, offsets: Sequence[float]) -> int:
        """How many of these moments, counted from `start`, have passed. It books a frame for the next."""
        passed = bisect_right(offsets, self.now + INSTANT - start)
        if passed < len(offsets):
            self.stale_at = min(self.stale_at, start + offsets[passed])
        return passed

    def text(
        self,
        wording: Wording,
        baseline: int,
        left: int = 0,
        right: int = WIDTH,
        fonts: Fonts = (SMALL,),
        align: Align = "left",
        ink: int = 1,
    ) -> Box:
        """Write the first wording that fits from `left` to `right`, in the first font that lets it."""
        wordings = tuple(wording) if isinstance(wording, list) else wording  # so that it can be hashed
        line = self._set_line(wordings, baseline, left, right, fonts, align) if wordings else None
        if line is None or baseline < self.top:
            return left, baseline, left, baseline
        self.image.paste(ink, line.box, line.mask)
        self.words.append(line.words)
        self.lettering.append(line)
        return line.box

    def centred(self, wording: Wording, baseline: int, fonts: Fonts = (SMALL,)) -> Box:
        return self.text(wording, baseline, fonts=fonts, align="centre")

    def join_words(self, count: int, phrase: str = "") -> None:
        """Read the last few pieces of text as one phrase: this one, or else the pieces in their order."""
        self.words[-count:] = [phrase or " ".join(self.words[-count:])]
