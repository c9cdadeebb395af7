"""The list of nearby hosts, with zeroconf's sockets left out. check_discovery.py has the real ones."""

import asyncio
from unittest.mock import AsyncMock, MagicMock

from zeroconf import ServiceStateChange
from zeroconf.asyncio import AsyncServiceInfo

from pocket_cricket.net import discovery

ADDED, REMOVED = ServiceStateChange.Added, ServiceStateChange.Removed


class Advert(AsyncServiceInfo):
    """Answers at once, with its label for the player's name."""

    async_request = AsyncMock(return_value=True)

    def __init__(self, kind, key):
        player = {"name": key.partition(".")[0]}
        super().__init__(kind, key, 8066, properties=player, parsed_addresses=["192.168.66.1"])


def test_a_closed_game_is_not_listed_again_by_an_answer_that_follows_its_goodbye(monkeypatch):
    monkeypatch.setattr(discovery, "AsyncZeroconf", MagicMock())
    monkeypatch.setattr(discovery, "AsyncServiceBrowser", browser := MagicMock())
    monkeypatch.setattr(discovery, "AsyncServiceInfo", Advert)

    async def lists_after(*changes):
        lists = asyncio.Queue()
        searching = asyncio.create_task(discovery.search("192.168.66.2", lists.put_nowait))
        await asyncio.sleep(0)
        (tell,) = browser.call_args.args[2]
        for label, change in changes:
            tell(name=f"{label}.{discovery.SERVICE}", state_change=change)
        listed = [[name.spelt for name, _ in await asyncio.wait_for(lists.get(), 20)] for _ in changes]
        searching.cancel()
        return listed

    changes = ("Old", ADDED), ("Old", REMOVED), ("Old", ADDED), ("New", ADDED)
    assert asyncio.run(lists_after(*changes)) == [["Old"], [], [], ["New"]]
