"""Rounds as the game page tells them. Dice come from a round's public outcome and nowhere else."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from games.engine.events import Outcome
from games.engine.state import matching
from games.models import Bid, Game, Round, Seat
from games.selectors import history

ENDINGS = {
    "call": "{who} called",
    "exact": "{who} said exact",
    "resign": "{who} resigned",
    "forfeit": "{who} was put out",
    "cancel": "The game was cancelled",
}


def rounds_of(game: Game, seats: Sequence[Seat]) -> list[dict[str, Any]]:
    """Newest first."""
    return [told(row, row.bids.all(), seats) for row in history.rounds().filter(game=game)][::-1]


def told(row: Round, bids: Iterable[Bid], seats: Sequence[Seat]) -> dict[str, Any]:
    names = {seat.number: seat.player.username for seat in seats}
    return {
        "number": row.number,
        "started_at": row.started_at,
        "dice_in_play": row.dice_in_play,
        "palifico": row.palifico,
        "locked_face": row.locked_face,
        "bids": [(names.get(bid.seat), bid.quantity, bid.face, bid.auto) for bid in bids],
        **(_ending(row.outcome, names) if row.outcome else {}),
    }


def _ending(outcome: Outcome, names: Mapping[int, str]) -> dict[str, Any]:
    bid, count, by = outcome["bid"], outcome["count"], outcome["by"]
    changes = {change["seat"]: change["delta"] for change in outcome["changes"]}

    def counts(face: int) -> bool | None:
        if bid is None or count is None:
            return None
        return bool(matching((face,), bid["face"], ones_wild=outcome["ones_wild"]))

    return {
        "ending": ENDINGS[outcome["ended_by"]].format(who=None if by is None else names.get(by)),
        "stand_in": outcome["auto"] and count is not None,
        "challenged": None if count is None else bid,
        "count": count,
        "hands": [
            {
                "name": names.get(hand["seat"]),
                "dice": [(face, counts(face)) for face in hand["dice"]],
                "change": changes.get(hand["seat"], 0),
            }
            for hand in outcome["hands"]
        ],
    }
