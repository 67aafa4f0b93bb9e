"""Holds the server's records against what the clients saw."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from benchmarks.drill.clients import LIMIT_SECONDS
from benchmarks.drill.clubs import club_failures
from benchmarks.drill.evidence import Evidence, Move, Notice
from benchmarks.drill.leaks import leaks
from benchmarks.drill.standings import tournament_failures
from games.verify.export import verify

HALF_A_DAY = timedelta(hours=12)
# With fewer waiting turns than this, one run of faults could outlast most of them.
ENOUGH_TURNS = 4


def failures(evidence: Evidence) -> list[str]:
    found = list(evidence.surprises)
    ended = [export for export in evidence.exports.values() if export]
    found += [f"Game {id} never ended" for id, export in evidence.exports.items() if not export]
    found += [f"Game {id} was lost or made twice" for id in evidence.made ^ set(evidence.exports)]
    for export in ended:
        if [event["seq"] for event in export["events"]] != list(range(1, export["version"] + 1)):
            found.append(f"The log of {export['id']} has a gap")
        if wrongly_timed := _wrongly_timed(export):
            found.append(f"Game {export['id']} was timed by a wrong clock at {wrongly_timed}")
        if _time_was_called(export) != (export["id"] in evidence.limited):
            found.append(f"Time was not called once, at its limit, in {export['id']}")
        try:
            verify(export)
        except Exception as error:
            found.append(f"Game {export['id']} does not verify: {error}")

    logged = Counter(move for export in ended for move, own in turns(export) if own)
    acknowledged = Counter(evidence.acknowledged)
    found += [f"Acknowledged but not in the log: {move}" for move in acknowledged - logged]
    found += [f"In the log but never acknowledged: {move}" for move in logged - acknowledged]

    rated = Counter((e["id"], s["player"]["id"]) for e in ended if e["rated"] for s in e["seats"])
    misrated = (rated - evidence.ratings) + (evidence.ratings - rated)
    found += [f"Game {game} was not rated once for {player}" for game, player in misrated]
    found += _stream_failures(evidence)
    found += leaks(evidence)
    found += tournament_failures(evidence)
    found += club_failures(evidence)
    found += unpushed_turns(evidence)
    found += [f"The result of {game} was never pushed" for game in missing_pushes(evidence)]
    return found + [f"A webhook never arrived: {notice}" for notice in missing_notices(evidence)]


def _stream_failures(evidence: Evidence) -> Iterator[str]:
    """Each must have told its game's whole log: every event once, in order, as it was saved."""
    for game, heard in evidence.streams.items():
        if not (export := evidence.exports.get(game)):
            continue
        log = [(event["seq"], event) for event in export["events"]]
        told, owed = (Counter(seq for seq, _ in events) for events in (heard.events, log))
        if owed - told:
            yield f"The stream of {game} skipped {list(owed - told)}"
        elif told - owed:
            yield f"The stream of {game} repeated or made up {list(told - owed)}"
        elif heard.events != log:
            yield f"The stream of {game} differs from its log"


def _wrongly_timed(export: Any) -> list[int]:
    """No drill runs for half a day, so nothing in it is that far from now or gains that long."""
    return [
        event["seq"]
        for event in export["events"]
        if abs(datetime.now(UTC) - datetime.fromisoformat(event["at"])) > HALF_A_DAY
        or abs(event["data"].get("seconds", 0)) > HALF_A_DAY.total_seconds()
    ]


def _time_was_called(export: Any) -> bool:
    """Once, and no sooner than the limit."""
    started, *called = (
        datetime.fromisoformat(event["at"])
        for event in export["events"]
        if event["type"] in ("game_started", "time_called")
    )
    return len(called) == 1 and called[0] - started >= timedelta(seconds=LIMIT_SECONDS)


def _pushed(evidence: Evidence, title: str) -> set[tuple[str, str]]:
    """Each player and game that had a push with these words in its title."""
    return {
        (player, push.data["url"].rpartition("/")[2])
        for player, pushes in evidence.pushes.items()
        for push in list(pushes)
        if title in push.data["title"]
    }


def waiting_turns(evidence: Evidence) -> tuple[int, int]:
    """How many were pushed, of the turns that a player with push left until time was called."""
    waiting = set()
    for export in filter(None, map(evidence.exports.get, evidence.limited)):
        # The opener made the one bid.
        waiter = export["seats"][1 - export["rounds"][0]["opener"]]["player"]["id"]
        if waiter in evidence.pushes:
            waiting.add((waiter, export["id"]))
    return len(waiting & _pushed(evidence, "Your turn")), len(waiting)


def unpushed_turns(evidence: Evidence) -> Iterator[str]:
    """The sweep writes these. Faults may hold one until it is stale, but not most of them."""
    pushed, waited = waiting_turns(evidence)
    if waited >= ENOUGH_TURNS and 2 * pushed < waited:
        yield f"Only {pushed} of {waited} turns that waited a minute were pushed"


def missing_pushes(evidence: Evidence) -> set[str]:
    """A turn's push may go stale or be replaced, but a result is the last word on its game."""
    told = _pushed(evidence, "is over")
    owed = {
        (seat["player"]["id"], export["id"])
        for export in filter(None, evidence.exports.values())
        for seat in export["seats"]
    }
    return {game for player, game in owed - told if player in evidence.pushes}


def missing_notices(evidence: Evidence) -> set[Notice]:
    """What is owed is worked out from the logs, not taken from the server's own outbox."""
    owed = set()
    for export in filter(None, evidence.exports.values()):
        game, players = export["id"], [seat["player"]["id"] for seat in export["seats"]]
        owed |= {Notice(kind, game, p) for p in players for kind in ("game_started", "game_over")}
        owed |= {Notice("your_turn", game, players[m.seat], m.turn) for m, _ in turns(export)}
    return {notice for notice in owed if notice.player in evidence.with_webhooks} - evidence.notices


def turns(export: Any) -> Iterator[tuple[Move, bool]]:
    """Each turn's move, and whether a person made it. Nobody resigns in a drill."""
    turn, last_to_miss = 0, None
    for event in export["events"]:
        data = event["data"]
        details: tuple[Any, ...]
        if event["type"] == "turn_missed":
            last_to_miss = data["seat"]
        if event["type"] == "bid_placed":
            seat, details = data["seat"], ("bid", data["quantity"], data["face"])
            details += (data.get("pure", False), data.get("direction"), tuple(data.get("show", ())))
        elif event["type"] == "move_made":
            seat, details = data["seat"], (data["move"]["type"],)
        elif event["type"] == "round_ended" and data["ended_by"] != "time":
            seat = last_to_miss if data["by"] is None else data["by"]
            details = (data["ended_by"],)
        else:
            continue
        turn += 1
        own = not data["auto"] and export["seats"][seat]["player"]["kind"] != "bot"
        yield Move(export["id"], turn, seat, *details), own
