"""Clients that play Dudo, the bar game and the boxed game, with every move that those add."""

import asyncio
from random import Random
from typing import Any

from benchmarks.drill.clients import Pair
from benchmarks.drill.evidence import Move
from benchmarks.drill.leaks import sight_of
from benchmarks.tables import Table
from games.engine.hands import without

# A pass needs five dice, and so do the patterns.
RULES = ({"preset": "dudo"}, {"preset": "dahua"}, {"preset": "boxed", "dice": 3})


class Travellers(Pair):
    """Three players, since a pass, a blind round and a move out of turn each need so many."""

    sides = "abc"
    streaming = True

    async def play_until(self, enough: asyncio.Event) -> None:
        while not enough.is_set():
            for rules in RULES:
                # They play all three, and hurry if the drill is waiting for them.
                if enough.is_set():
                    self._think = 0
                with self._noting_refusals():
                    await self._finish(await self._deal({"turn_seconds": 3600}, rules))

    async def _move(self, table: Table) -> None:
        """Every seat looks at the game. Then one speaks out of turn, or the mover moves."""
        views = [await self.call("GET", table.path, token) for token in table.tokens]
        self._evidence.sights += map(sight_of, views)
        seat, turn = table.view["turn"]["seat"], table.view["turn"]["number"]
        speakers = [
            (number, kind)
            for number, view in enumerate(views)
            for kind, allowed in (view["you"]["out_of_turn"] or {}).items()
            if allowed
        ]
        if speakers and table.view["round"]["number"] % 3 == 2:
            seat, kind = self._chance.choice(speakers)
            move = {"type": kind}
        else:
            move = _choose(views[seat], self._chance)
        move["turn"] = turn
        table.view = await self.call("POST", f"{table.path}/moves", table.tokens[seat], move)
        self._evidence.acknowledged.append(Move(table.view["id"], seat=seat, **move))


def _choose(view: Any, chance: Random) -> dict[str, Any]:
    """Bid as low as the rules allow, with whatever a bid may carry. Rounds are kept short."""
    you = view["you"]
    legal, bids = you["legal"], len(view["round"]["bids"])
    if legal["pass"]:
        return {"type": "pass"}
    spans = [(span, True) for span in legal["pure_bids"]]
    if bids or not spans:
        spans += [(span, False) for span in legal["bids"]]
    if not spans or (bids and chance.random() < bids / 2):
        return {"type": "call"}
    span, pure = chance.choice(spans)
    move = {"type": "bid", "quantity": span["min"], "face": span["face"]}
    if pure or (span["face"] == 1 and legal["pure_bids"]):
        move["pure"] = True
    if legal["direction"]:
        move["direction"] = chance.choice(["up", "down"])
    if legal["show"] and (not bids or chance.random() < 0.5):
        move["show"] = without(you["dice"], view["seats"][you["seat"]]["shown"])[:1]
    return move
