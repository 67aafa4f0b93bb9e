"""An arena game as a server would export it, so that the same tools read both."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, cast
from uuid import UUID, uuid5

from games.engine.dice import commitment_to
from games.engine.events import Event, Outcome
from games.engine.record import FORMAT, FORMAT_VERSION, RoundRecord, round_record, round_view
from games.engine.rounds import Step
from games.engine.rules import as_data, changed
from games.engine.state import Seat
from games.words.rules import differences

# The arena has no clock, and a seed must always give the same file.
NO_TIME = "1970-01-01T00:00:00Z"
IDS = UUID("6d0c5a0e-7b1f-4c58-9a43-2f6e1d8b7c90")


def export_line(names: Sequence[str], seed: int, number: int, steps: Sequence[Step]) -> str:
    """Return one line of JSON. `steps` run from the deal to the end of the game."""
    end, _ = steps[-1]
    commitment = commitment_to(end.dealer.seed)
    seats = [_seat(n, names[n], seat) for n, seat in enumerate(end.seats)]
    host, *others = ({"seat": each["seat"], "player_id": each["player"]["id"]} for each in seats)
    log = [
        Event("game_created", host | {"commitment": commitment}),
        *(Event("player_joined", each | {"entropy": ""}) for each in others),
        *(event for _, events in steps for event in events),
    ]
    export = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "id": str(uuid5(IDS, ascii((commitment, *names, end.rules)))),
        "status": "finished",
        "version": len(log),
        "visibility": "private",
        "max_seats": len(seats),
        "host": 0,
        "manager": None,
        "held_seats": 0,
        "tournament": None,
        "club": None,
        "rules": as_data(end.rules),
        "house_rules": differences(end.rules),
        "clock": {
            "turn_seconds": 0,
            "max_missed": end.max_missed,
            "bank_seconds": 0,
            "game_seconds": None,
            "quiet_hours": False,
        },
        "allow_vacation": False,
        "allow_programs": True,
        "metadata": {"arena_seed": str(seed), "arena_game": str(number + 1)},
        "seats": seats,
        "winner": end.winner,
        "rated": False,
        "unrated_because": "bot",
        "created_at": NO_TIME,
        "started_at": NO_TIME,
        "ends_at": None,
        "ended_at": NO_TIME,
        "changed_rules": changed(end.rules),
        "rules_version": end.rules_version,
        "fairness": {
            "commitment": commitment,
            "entropy": [""] * len(seats),
            "seed": end.dealer.seed.hex(),
        },
        "rounds": list(_rounds(steps)),
        "events": [
            {"seq": seq, "type": event.type, "at": NO_TIME, "data": event.data}
            for seq, event in enumerate(log, start=1)
        ],
    }
    return json.dumps(export, separators=(",", ":")) + "\n"


def _seat(number: int, name: str, seat: Seat) -> dict[str, Any]:
    player_id = str(uuid5(IDS, ascii((number, name))))
    return {
        "seat": number,
        "player": {"id": player_id, "username": name, "kind": "bot", "automated": False},
        "bot_level": name,
        "dice_count": seat.dice_count,
        "lives": seat.lives,
        "shown": [],
        "missed": seat.missed,
        "place": seat.place,
        "away_until": None,
        "bank_left": 0,
        "rating_change": None,
    }


def _rounds(steps: Sequence[Step]) -> Iterator[RoundRecord]:
    for (state, _), (_, events) in pairwise(steps):
        for event in events:
            if event.type == "round_ended":
                dice, wild = state.round.dice_in_play, state.ones_wild
                view = round_view(state.round, state.rules, dice_in_play=dice, ones_wild=wild)
                yield round_record(view, cast(Outcome, event.data))
