"""Rounds as the game page tells them. Dice come only from public bids and outcomes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any
from uuid import UUID

from dashboard import wording
from dashboard.times import duration
from games.engine import state as engine
from games.engine.events import Outcome, ShownHand
from games.engine.hands import FULL_HAND, matching
from games.engine.rules import Rules
from games.models import Bid, Event, Game, Round, Seat
from games.selectors import history
from games.store import values
from tournaments.models import Pairing

ENDINGS = {
    "call": "{who} called",
    "resign": "{who} resigned",
    "forfeit": "{who} {way_out}",
    "cancel": "The game was cancelled",
    "time": "Time was called",
}


def endings_of(game_id: UUID, rules: Rules) -> tuple[dict[int, str], str | None]:
    """Return how each seat's game ended, and why the game did if it was not played out."""
    ways_out, why_ended = {}, None
    kinds = ("player_out", "time_called", "game_cancelled")
    for kind, data in Event.objects.filter(game=game_id, type__in=kinds).values_list(
        "type", "data"
    ):
        if kind == "time_called":
            held = "lives" if rules.lives else "dice"
            why_ended = f"Time was called. Places went by {held} held, then by less clock used"
            for seat in (each["seat"] for each in data["places"]):
                ways_out[seat] = f"used {duration(data['clock_used_ms'][seat] / 1000)} of clock"
            for seat in data.get("stalled", ()):
                ways_out[seat] += ", and was placed behind the rest for stalling"
        elif kind == "player_out":
            reason = data["reason"]
            if reason == "removed" and Pairing.objects.filter(game=game_id).exists():
                reason = "removed_in_tournament"
            if reason == "no_dice" and rules.lives:
                reason = "no_lives"
            ways_out[data["seat"]] = wording.WAYS_OUT.get(reason, wording.plain(reason))
        else:
            why_ended = wording.CANCELLATIONS.get(data["reason"], wording.plain(data["reason"]))
    return ways_out, why_ended


def rounds_of(
    game: Game, seats: Sequence[Seat], ways_out: Mapping[int, str]
) -> list[dict[str, Any]]:
    """Return the story of each round, newest first."""
    rows, rules = history.rounds().filter(game=game), Rules(**game.rules)
    return [round_story(row, row.bids.all(), rules, seats, ways_out) for row in rows][::-1]


def round_story(
    row: Round,
    bids: Iterable[Bid],
    rules: Rules,
    seats: Sequence[Seat],
    ways_out: Mapping[int, str],
) -> dict[str, Any]:
    names = {seat.number: seat.player.username for seat in seats}
    played = values.round_of(row, map(values.bid_of, bids))
    return {
        "number": row.number,
        "started_at": row.started_at,
        "dice_in_play": row.dice_in_play,
        # The rule's own name: palifico or obligar.
        "special": rules.last_die if row.palifico else None,
        "locked_face": row.locked_face,
        "moves": [(names.get(seat), bid) for seat, bid in _moves(played)],
        **(_ending(row.outcome, rules, names, ways_out) if row.outcome else {}),
    }


def _moves(played: engine.Round) -> Iterator[tuple[int, engine.Bid | None]]:
    """Yield each mover's seat in order, with their bid, or None if they passed."""
    for number, bid in enumerate(played.bids, start=1):
        yield bid.seat, bid
        yield from ((each.seat, None) for each in played.passes if each.after == number)


def _ending(
    outcome: Outcome, rules: Rules, names: Mapping[int, str], ways_out: Mapping[int, str]
) -> dict[str, Any]:
    count, by, ended_by = outcome["count"], outcome["by"], outcome["ended_by"]
    doubted = outcome.get("doubted_pass")
    counted = None if count is None or doubted else outcome["bid"]
    changes = {change["seat"]: change["delta"] for change in outcome["changes"]}

    def counts(hand: ShownHand, face: int) -> bool | None:
        if counted is None:
            return None
        matches = matching((face,), counted["face"], ones_wild=outcome["ones_wild"])
        return bool(matches) and hand.get("counts") != 0

    who = {} if by is None else {"who": names.get(by), "way_out": ways_out.get(by, "was put out")}
    wording_of = "{who} doubted the pass" if doubted else ENDINGS.get(ended_by, "{who} said {move}")
    return {
        "ending": wording_of.format(move=ended_by, **who),
        "stand_in": outcome["auto"] and count is not None,
        "out_of_turn": outcome.get("out_of_turn"),
        "doubted_pass": doubted,
        "challenged": counted,
        "count": count,
        "reasons": list(_reasons(outcome, rules)) if counted else [],
        "hands": [
            {
                "name": names.get(hand["seat"]),
                "dice": [(face, counts(hand, face)) for face in hand["dice"]],
                "pattern": _pattern(hand) if counted else None,
                "change": changes.get(hand["seat"], 0),
            }
            for hand in outcome["hands"]
        ],
        "lives": rules.lives,
    }


def _pattern(hand: ShownHand) -> str | None:
    """Say why a hand did not count die by die, if it did not."""
    if "counts" not in hand or len(hand["dice"]) != FULL_HAND:
        return None
    if len(set(hand["dice"])) == FULL_HAND:
        return "all different: counts as none"
    return "all match: counts as six" if hand["counts"] > FULL_HAND else None


def _reasons(outcome: Outcome, rules: Rules) -> Iterator[str]:
    """Yield whatever else made the count or the losses differ from the classic game's."""
    bid, called = outcome["bid"], outcome["ended_by"] == "call"
    assert bid is not None
    if bid["face"] != 1 and not outcome["ones_wild"]:
        yield (
            "The bid was pure, so ones did not count." if bid.get("pure") else "Ones were not wild."
        )
    if called and rules.penalty == "boxed" and outcome["count"] == bid["quantity"]:
        yield "The bid was precisely right, so everyone but the bidder lost."
    if called and rules.callers == "doubled" and outcome.get("out_of_turn"):
        yield "A call out of turn costs its loser twice as much."
