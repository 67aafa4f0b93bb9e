"""Sample answers for the OpenAPI document, all from one imagined game."""

from typing import Any

from games.api.event_shapes import GAME_EVENT
from games.engine.events import Outcome, PlacedBid
from games.engine.rules import CLASSIC, as_data
from games.selectors import shapes
from games.selectors.guide import guide
from games.selectors.social import MessageCard, TicketCard
from liarsdice_server.http.problem_shapes import Problem
from players.selectors import PlayerCard

GAME_ID = "6f1d2a34-8c0b-4c59-9b7e-2d5a1c3e4f60"
STARTED = "2027-03-01T09:00:00Z"
DEADLINE = "2027-03-02T09:30:00Z"
ANN = {
    "id": "0b8f6c1e-52d7-4a0e-8f43-7c9e1a2b3d45",
    "username": "ann",
    "kind": "person",
    "automated": False,
}
BO = {
    "id": "c3a9e7d2-14b6-4f8a-a1c5-9e0d8b7f6a54",
    "username": "bo",
    "kind": "guest",
    "automated": False,
}
BID = {"seat": 1, "quantity": 3, "face": 4, "auto": False}

OUTCOME = {
    "number": 1,
    "ended_by": "call",
    "by": 0,
    "auto": False,
    "ones_wild": True,
    "bid": {"seat": 1, "quantity": 5, "face": 6, "auto": False},
    "count": 3,
    "hands": [{"seat": 0, "dice": [2, 2, 3, 5, 6]}, {"seat": 1, "dice": [1, 3, 4, 4, 6]}],
    "changes": [{"seat": 1, "delta": -1}],
}
_SEAT: dict[str, Any] = {
    "bot_level": None,
    "lives": None,
    "shown": [],
    "missed": 0,
    "place": None,
    "away_until": None,
    "bank_left": 0,
    "rating_change": None,
}
_HEAD = {
    "id": GAME_ID,
    "status": "active",
    "version": 8,
    "visibility": "private",
    "max_seats": 2,
    "host": 0,
    "manager": None,
    "held_seats": 0,
    "tournament": None,
    "club": None,
    "rules": as_data(CLASSIC),
    "house_rules": [],
    "clock": {
        "turn_seconds": 86400,
        "max_missed": 3,
        "bank_seconds": 0,
        "game_seconds": None,
        "quiet_hours": True,
    },
    "allow_vacation": True,
    "allow_programs": True,
    "metadata": None,
    "seats": [
        {"seat": 0, "player": ANN, "dice_count": 5, **_SEAT},
        {"seat": 1, "player": BO, "dice_count": 4, **_SEAT},
    ],
    "winner": None,
    "rated": False,
    "unrated_because": "not_asked",
    "created_at": STARTED,
    "started_at": STARTED,
    "ends_at": None,
    "ended_at": None,
}
_LEGAL = {
    "bids": [{"face": face, "min": 4 if face == 4 else 1, "max": 9} for face in (4, 5, 6)],
    "call": True,
    "exact": False,
    "pass": False,
    "pure_bids": [],
    "show": False,
    "direction": False,
}
_VIEW = {
    **_HEAD,
    "invite_code": "mfrggzdfmztwq2lk",
    "guide": guide(CLASSIC),
    "round": {
        "number": 2,
        "opener": 1,
        "dice_in_play": 9,
        "ones_wild": True,
        "palifico": False,
        "locked_face": None,
        "blind": False,
        "direction": "up",
        "bids": [BID | {"pure": False}],
        "passes": [],
    },
    "turn": {
        "number": 4,
        "seat": 0,
        "deadline": DEADLINE,
        "bank_from": None,
        "quiet": False,
        "stall_warning_at": None,
        "stalls_at": None,
        "stalling": [],
    },
    "you": {
        "seat": 0,
        "dice": [1, 2, 5, 5, 6],
        "blind": False,
        "legal": _LEGAL,
        "out_of_turn": {"call": False, "exact": False},
        "standing_order": {},
        "hints": False,
    },
    "last_round": OUTCOME,
    "rematch_id": None,
    "rematch_status": None,
    "offer": None,
    "fairness": {"commitment": "5e" * 32, "entropy": ["70c4a1", "9f2c41d7"], "seed": None},
}

EXAMPLES: dict[Any, dict[str, Any]] = {
    PlayerCard: ANN,
    PlacedBid: BID,
    Outcome: OUTCOME,
    shapes.GameView: _VIEW,
    shapes.GameSummary: {**_HEAD, "your_turn": True, "deadline": DEADLINE},
    GAME_EVENT: {"seq": 8, "type": "bid_placed", "at": STARTED, "data": BID},
    MessageCard: {
        "id": "4d7c9b10-6e3f-4b2a-8d51-0f9a7e6c5b43",
        "game_id": GAME_ID,
        "number": 1,
        "player": ANN,
        "text": "Five sixes? Really?",
        "at": STARTED,
    },
    TicketCard: {
        "id": "9a2e4c68-0d1b-4f37-b5c9-3e8d7a6f1b20",
        "status": "matched",
        "game_id": GAME_ID,
        "game": GAME_ID,
        "max_seats": 2,
        "rules": "classic",
        "turn_seconds": 86400,
        "allow_vacation": False,
        "entropy": "9f2c41d7",
        "commitment": "5e" * 32,
        "created_at": STARTED,
        "expires_at": "2027-03-08T09:00:00Z",
        "paused": False,
    },
    Problem: {
        "status": 422,
        "title": "Illegal move",
        "detail": "That does not beat 3 fours. Bid 4 or more fours; or 1 or more fives or sixes;"
        " or call.",
        "code": "illegal_move",
        "reason": "bid_too_low",
        "values": {"dice_in_play": 9, "standing": {"quantity": 3, "face": 4, "pure": False}},
        "legal": _LEGAL,
    },
}


def add_examples(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    schemas = result["components"]["schemas"]
    for shape, example in EXAMPLES.items():
        name = shape.name if shape is GAME_EVENT else shape.__name__
        schemas[name] = schemas[name] | {"examples": [example]}
    return result
