"""Holds the server's records against what the clients saw."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from benchmarks.drill.evidence import Evidence, Move, Notice
from games.verify.export import verify


def failures(evidence: Evidence) -> list[str]:
    found = list(evidence.surprises)
    ended = [export for export in evidence.exports.values() if export]
    found += [f"Game {id} never ended" for id, export in evidence.exports.items() if not export]
    found += [f"Game {id} was lost or made twice" for id in evidence.made ^ set(evidence.exports)]
    for export in ended:
        if [event["seq"] for event in export["events"]] != list(range(1, export["version"] + 1)):
            found.append(f"The log of {export['id']} has a gap")
        try:
            verify(export)
        except Exception as error:
            found.append(f"Game {export['id']} does not verify: {error}")

    logged = Counter(move for export in ended for move, own in _turns(export) if own)
    acknowledged = Counter(evidence.acknowledged)
    found += [f"Acknowledged but not in the log: {move}" for move in acknowledged - logged]
    found += [f"In the log but never acknowledged: {move}" for move in logged - acknowledged]

    rated = Counter((e["id"], s["player"]["id"]) for e in ended if e["rated"] for s in e["seats"])
    misrated = (rated - evidence.ratings) + (evidence.ratings - rated)
    found += [f"Game {game} was not rated once for {player}" for game, player in misrated]
    return found + [f"A webhook never arrived: {notice}" for notice in missing_notices(evidence)]


def missing_notices(evidence: Evidence) -> set[Notice]:
    """What is owed is worked out from the logs, not taken from the server's own outbox."""
    owed = set()
    for export in filter(None, evidence.exports.values()):
        game, players = export["id"], [seat["player"]["id"] for seat in export["seats"]]
        owed |= {Notice(kind, game, p) for p in players for kind in ("game_started", "game_over")}
        owed |= {Notice("your_turn", game, players[m.seat], m.turn) for m, _ in _turns(export)}
    return {notice for notice in owed if notice.player in evidence.with_webhooks} - evidence.notices


def _turns(export: Any) -> Iterator[tuple[Move, bool]]:
    """Each turn's move, and whether a person made it. Nobody resigns in a drill."""
    turn, last_to_miss = 0, None
    for event in export["events"]:
        data = event["data"]
        if event["type"] == "turn_missed":
            last_to_miss = data["seat"]
        if event["type"] == "bid_placed":
            seat, details = data["seat"], ("bid", data["quantity"], data["face"])
        elif event["type"] == "round_ended":
            seat = last_to_miss if data["by"] is None else data["by"]
            details = (data["ended_by"], None, None)
        else:
            continue
        turn += 1
        own = not data["auto"] and export["seats"][seat]["player"]["kind"] != "bot"
        yield Move(export["id"], turn, seat, *details), own
