"""The export of a game that was played on the engine alone."""

import json
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from games.engine.dice import commitment_to
from games.engine.events import Event
from games.engine.record import FORMAT, FORMAT_VERSION, round_record, round_view
from games.engine.rules import as_data
from games.words.rules import differences

BEGAN = datetime(2027, 3, 1, tzinfo=UTC)


def export_of(steps, *, game_seconds=None):
    """`steps` are a game's tables from the deal to the end, each with only its own events.

    The last step comes `game_seconds` after all the others.
    """
    end = steps[-1].state
    seed, seats = end.dealer.seed, range(len(end.seats))
    began = BEGAN.isoformat()
    ended = (BEGAN + timedelta(seconds=game_seconds or 0)).isoformat()
    created = {"seat": 0, "player_id": "0", "commitment": commitment_to(seed)}
    joined = ({"seat": seat, "player_id": str(seat), "entropy": ""} for seat in seats[1:])
    seating = [Event("game_created", created), *(Event("player_joined", each) for each in joined)]
    log = [(began, event) for event in (*seating, *(e for step in steps[:-1] for e in step.log))]
    log += [(ended, event) for event in steps[-1].log]
    export = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "rules_version": end.rules_version,
        "rules": as_data(end.rules),
        "house_rules": differences(end.rules),
        "max_seats": len(seats),
        "clock": {"max_missed": end.max_missed, "game_seconds": game_seconds, "quiet_hours": False},
        "fairness": {
            "seed": seed.hex(),
            "commitment": commitment_to(seed),
            "entropy": [""] * len(seats),
        },
        "seats": [_seat(number, seat) for number, seat in enumerate(end.seats)],
        "status": "cancelled" if end.winner is None else "finished",
        "winner": end.winner,
        "created_at": began,
        "started_at": began,
        "ended_at": ended,
        "version": len(log),
        "rounds": list(_rounds(steps)),
        "events": [
            {"seq": seq, "type": event.type, "at": at, "data": event.data}
            for seq, (at, event) in enumerate(log, start=1)
        ],
    }
    # No two places share a value, as in a file.
    return json.loads(json.dumps(export))


def _seat(number, seat):
    player = {"id": str(number), "username": f"player{number}", "kind": "person"}
    counts = {name: getattr(seat, name) for name in ("dice_count", "lives", "missed", "place")}
    return {"seat": number, "player": player, "bot_level": None, **counts}


def _rounds(steps):
    for before, after in pairwise(steps):
        state, dice = before.state, before.state.round.dice_in_play
        for outcome in after.events("round_ended"):
            view = round_view(
                state.round, state.rules, dice_in_play=dice, ones_wild=state.ones_wild
            )
            yield round_record(view, outcome)
