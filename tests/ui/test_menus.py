"""Walks every menu, and holds each to the rules for keys."""

from collections import defaultdict, deque

import pytest

from gallery import seasoned
from player import WIDEST_SIDES, Player
from pocket_cricket.common.setting import Dial
from pocket_cricket.common.settings import Settings
from pocket_cricket.ui.keypad import KEYS
from pocket_cricket.ui.screens.base import Chooser, Menu, Pager
from pocket_cricket.ui.screens.menus.home import Home
from pocket_cricket.ui.screens.menus.settings import SettingsMenu

# Each setting, by the words of its tile.
DIALS = {
    (setting.label, words): name
    for name, setting in vars(Settings).items()
    if isinstance(setting, Dial)
    for words in setting.words.values()
}


def identity(screen):
    """Tells screens apart. The pages of a pager are one screen."""
    return type(screen), getattr(screen, "mode", None), str(getattr(screen, "title", ""))


def walk(player):
    """Each screen of tiles that the keys lead to, as the keys that lead there, nearest first."""
    paths, queue = {identity(player.screen): ()}, deque([()])
    while queue:
        path = queue.popleft()
        for key in follow(player, path).frame.keys:
            if follow(player, path).screen.is_choice(key):
                continue
            screen = player.tap(key, then=1).screen
            if isinstance(screen, Chooser) and identity(screen) not in paths:
                paths[identity(screen)] = (*path, key)
                queue.append((*path, key))
    return list(paths.values())


def follow(player, path):
    if player.match:
        player.context.matches.leave()
    player.app._screens.clear()
    return player.after(1).tap(*path, then=1)


@pytest.fixture(params=["new", "well used, by the widest names"])
def handheld(request, player):
    if request.param != "new":
        player.settings.home, player.settings.away = WIDEST_SIDES
        seasoned(player)
    return player


def test_every_menu_keeps_the_rules_for_keys(handheld):
    paths, homes = walk(handheld), defaultdict(set)
    assert len(paths) >= 30
    for path in paths:
        screen = follow(handheld, path).screen
        tiles, where = screen.all_tiles(), handheld.text
        assert handheld.frame.keys == tuple(sorted(tiles)), f"the keys that act are those on show: {where}"
        assert not {"Next", "Prev", "Previous", "Older", "Newer"} & {tile.label for tile in tiles.values()}
        if isinstance(screen, Menu):
            assert sorted(screen.tiles().keys() - {6}) == list(KEYS[: len(tiles) - 1]), f"a hole: {where}"
        if isinstance(screen, Pager) and screen.page_count > 1:
            check_the_pages(handheld)
        for tile in screen.rows() if isinstance(screen, SettingsMenu) else tiles.values():
            homes[DIALS.get((tile.label, tile.value), tile.label)].add(type(screen))
        if not isinstance(screen, Home):
            assert handheld.tap(6, then=1).screen is screen.below, f"6 leaves: {where}"
    assert [setting for setting in {*DIALS.values(), "Names"} if len(homes[setting]) > 1] == []
    assert all(homes[setting] for setting in ("countdown", "hand_level", "overs_each", "Names"))


def check_the_pages(player):
    """5 goes through every page and comes round, and 4 goes through the same pages backwards."""
    pages = [player.text]
    while player.tap(5).text != pages[0]:
        pages.append(player.text)
        assert len(pages) < 50, "the pages never come round"
    assert len(pages) > 1
    assert [player.tap(4).text for _ in pages] == pages[::-1]


@pytest.mark.parametrize("game", ["Dice", "Hand", "Scorer"])
def test_help_has_at_most_four_pages_a_game_and_24_in_all(player, game):
    assert player.choose(game, "How to play").frame.words[1] in ("1/2", "1/3", "1/4")
    assert player.screen.page_count <= 24


def test_a_tile_gives_its_name_and_then_its_value():
    words = Player().choose("Dice", "Rules").frame.words
    assert {"Wickets: 10", "Tactical: off"} <= set(words)
