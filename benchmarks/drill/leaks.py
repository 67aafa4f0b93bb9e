"""Holds the dice that each player was sent in mid-round against those that they might see."""

from collections.abc import Iterator
from typing import Any

from benchmarks.drill.evidence import Evidence, Sight

SECRETS = ("dice", "hands", "seed")


def sight_of(view: Any) -> Sight:
    """From a player's view of a game in play."""
    you, last = view["you"], view["last_round"]
    rest = {key: value for key, value in view.items() if key not in ("you", "last_round", "rules")}
    return Sight(
        game=view["id"],
        round=view["round"]["number"],
        bids=len(view["round"]["bids"]),
        seat=you["seat"],
        dice=you["dice"],
        shown=[seat["shown"] for seat in view["seats"]],
        revealed=last["number"] if last else 0,
        secrets=list(_secrets_in(rest)),
    )


def _secrets_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (key for key in SECRETS if value.get(key))
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _secrets_in(each)


def leaks(evidence: Evidence) -> Iterator[str]:
    for sight in evidence.sights:
        if (export := evidence.exports.get(sight.game)) and not _allowed(sight, export):
            yield f"A player was sent the wrong dice: {sight}"


def _allowed(sight: Sight, export: Any) -> bool:
    record = export["rounds"][sight.round - 1]
    before, after = record["bids"][: sight.bids], record["bids"][sight.bids :]
    shown = [
        sorted(die for bid in before if bid["seat"] == seat for die in bid.get("show", ()))
        for seat in range(len(export["seats"]))
    ]
    if sight.secrets or sight.revealed >= sight.round or sight.shown != shown:
        return False
    hand = next((each["dice"] for each in record["hands"] if each["seat"] == sight.seat), [])
    if record["palifico"] and export["rules"]["last_die"] == "obligar" and len(hand) > 1:
        return sight.dice == []
    # The record has the hand as it was revealed, which is after any later roll.
    if any(bid["seat"] == sight.seat and bid.get("show") for bid in after):
        return len(sight.dice) == len(hand)
    return sight.dice == hand
