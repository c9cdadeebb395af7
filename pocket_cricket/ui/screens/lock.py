"""What is shown while the keys are locked. It must get a child out unaided."""

import math

from pocket_cricket.ui.context import Context
from pocket_cricket.ui.draw import art, glance, widgets
from pocket_cricket.ui.draw.fonts import PLAIN
from pocket_cricket.ui.draw.frame import Frame, Wording
from pocket_cricket.ui.draw.naming import naming
from pocket_cricket.ui.gestures import UNLOCK, UNLOCK_KEYS
from pocket_cricket.ui.playing.in_hand import Place

STEPS = tuple(UNLOCK * step / 10 for step in range(10))  # of the bar


def draw_lock(frame: Frame, context: Context, unlocks_at: float) -> None:
    if frame.match:
        edge = glance.total(frame, frame.match, context.settings.wickets_first)
        frame.text("Locked", 12, edge, fonts=PLAIN, align="right")
    else:
        widgets.heading(frame, "Locked")
    art.keypad(frame, UNLOCK_KEYS)
    frame.text("Hold ① and ⑥", 29, art.BESIDE_KEYPAD, fonts=PLAIN)
    frame.text("together", 43, art.BESIDE_KEYPAD, fonts=PLAIN)
    frame.join_words(2)
    if unlocks_at < math.inf:
        widgets.bar(frame, frame.step(unlocks_at - UNLOCK, STEPS) / len(STEPS))
    elif news := _news(frame, context):
        glance.last_line(frame, news)
    else:
        widgets.bar(frame, 0)


def _news(frame: Frame, context: Context) -> Wording:
    in_hand = context.in_hand
    if caller := next(iter(in_hand.knocks.values()), None):
        return naming(["{} is knocking", "{} knocks"], caller)
    return frame.alert or ("Still online" if frame.match and in_hand.place is not Place.HERE else "")
