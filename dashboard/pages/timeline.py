"""Rounds as the game page tells them. Dice come from a round's public outcome and nowhere else."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from dashboard import wording
from dashboard.times import duration
from games.engine.events import Outcome
from games.engine.hands import matching
from games.models import Bid, Event, Game, Round, Seat
from games.selectors import history
from tournaments.models import Pairing

ENDINGS = {
    "call": "{who} called",
    "resign": "{who} resigned",
    "forfeit": "{who} {way_out}",
    "cancel": "The game was cancelled",
    "time": "Time was called",
}


def endings_of(game_id: UUID) -> tuple[dict[int, str], str | None]:
    """Return how each seat's game ended, and why the game did if it was not played out."""
    ways_out, why_ended = {}, None
    kinds = ("player_out", "time_called", "game_cancelled")
    for kind, data in Event.objects.filter(game=game_id, type__in=kinds).values_list(
        "type", "data"
    ):
        if kind == "time_called":
            why_ended = "Time was called. Places went by dice held, then by less clock used"
            for seat in (each["seat"] for each in data["places"]):
                ways_out[seat] = f"used {duration(data['clock_used_ms'][seat] / 1000)} of clock"
            for seat in data.get("stalled", ()):
                ways_out[seat] += ", and was placed behind the rest for stalling"
        elif kind == "player_out":
            reason = data["reason"]
            if reason == "removed" and Pairing.objects.filter(game=game_id).exists():
                reason = "removed_in_tournament"
            ways_out[data["seat"]] = wording.WAYS_OUT.get(reason, wording.plain(reason))
        else:
            why_ended = wording.CANCELLATIONS.get(data["reason"], wording.plain(data["reason"]))
    return ways_out, why_ended


def rounds_of(
    game: Game, seats: Sequence[Seat], ways_out: Mapping[int, str]
) -> list[dict[str, Any]]:
    """Return the story of each round, newest first."""
    rows = history.rounds().filter(game=game)
    return [round_story(row, row.bids.all(), seats, ways_out) for row in rows][::-1]


def round_story(
    row: Round, bids: Iterable[Bid], seats: Sequence[Seat], ways_out: Mapping[int, str]
) -> dict[str, Any]:
    names = {seat.number: seat.player.username for seat in seats}
    return {
        "number": row.number,
        "started_at": row.started_at,
        "dice_in_play": row.dice_in_play,
        "palifico": row.palifico,
        "locked_face": row.locked_face,
        "bids": [(names.get(bid.seat), bid.quantity, bid.face, bid.auto) for bid in bids],
        **(_ending(row.outcome, names, ways_out) if row.outcome else {}),
    }


def _ending(
    outcome: Outcome, names: Mapping[int, str], ways_out: Mapping[int, str]
) -> dict[str, Any]:
    bid, count, by = outcome["bid"], outcome["count"], outcome["by"]
    ended_by = outcome["ended_by"]
    changes = {change["seat"]: change["delta"] for change in outcome["changes"]}

    def counts(face: int) -> bool | None:
        if bid is None or count is None:
            return None
        return bool(matching((face,), bid["face"], ones_wild=outcome["ones_wild"]))

    who = {} if by is None else {"who": names.get(by), "way_out": ways_out.get(by, "was put out")}
    return {
        "ending": ENDINGS.get(ended_by, "{who} said {move}").format(move=ended_by, **who),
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
