"""No text is clipped or overlapped, whoever plays. `Player` checks every frame."""

import re

import pytest

from gallery import GALLERY
from player import WIDEST_SIDES, Player, check_layout
from pocket_cricket.computer.stars import Star
from pocket_cricket.computer.tour import STOPS
from pocket_cricket.contests.tour import TourMatch
from pocket_cricket.table.scoresheet import Mode
from pocket_cricket.ui.screens.base import Go

HOME, AWAY = (side.name.spelt for side in WIDEST_SIDES)


class Widest(Player):
    """Has the widest names wherever a scene would have the usual ones."""

    def __init__(self):
        super().__init__()
        self.settings.home, self.settings.away = WIDEST_SIDES

    def sit(self, text, **details):
        if "home=" not in text:
            text = re.sub(r"^\w+", rf"\g<0> home={HOME} away={AWAY}", text)
        return super().sit(text.replace("Lions", HOME).replace("Roos", AWAY), **details)

    def choose(self, *labels):
        for label in labels:
            if label in ("Lions", "Roos"):
                self.pick(1 if label == "Lions" else 2)
            else:
                super().choose(label)
        return self


@pytest.mark.parametrize("section", [name for name in GALLERY if name not in ("Menus", "Roll")])
def test_every_scene_of_the_gallery(section):
    for _, scene in GALLERY[section].values():
        check_layout(scene(Widest()).frame)


@pytest.mark.parametrize("stop", STOPS)
def test_every_opponent_at_the_toss_in_play_and_paused(stop):
    player, opponent = Widest(), STOPS[stop]
    for star in Star:
        rules = opponent.rules(star, player.settings.home)
        player.context.matches.start(rules, Mode.HAND, TourMatch(stop), opponent.level)
        player.open(Go.MATCH).ready().umpire().choose("Resume")
        assert player.play_out().choose("Card").match.result
