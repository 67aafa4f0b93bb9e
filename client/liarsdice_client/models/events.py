"""A game's log."""

from datetime import datetime
from typing import Any

from pydantic import ValidationInfo, field_validator

from liarsdice_client.models.base import Model, Payload, shaped
from liarsdice_client.models.rounds import NamedMove, Outcome, PlacedBid, RoundStarted


class GameCreated(Model):
    seat: int
    player_id: str
    commitment: str
    seats_by_lot: bool = False


class PlayerJoined(Model):
    seat: int
    player_id: str
    entropy: str
    reseated: bool = False


class PlayerLeft(Model):
    seat: int
    player_id: str
    removed: bool
    host: int | None
    managing: bool = False
    reseated: bool = False


class EntropySet(Model):
    seat: int
    entropy: str


class GameStarted(Model):
    opener: int
    salt: str


class MoveMade(Model):
    seat: int
    move: NamedMove
    auto: bool


class TurnMissed(Model):
    seat: int
    missed: int
    by_operator: bool = False


class PlayerOut(Model):
    seat: int
    place: int
    reason: str


class ClockPaused(Model):
    seat: int
    reason: str


class DeadlineExtended(Model):
    seat: int
    deadline: datetime | None
    seconds: float
    reason: str


class FinalPlace(Model):
    seat: int
    place: int


class TimeCalled(Model):
    clock_used_ms: list[int]
    places: list[FinalPlace]
    stalled: list[int] = []


class GameFinished(Model):
    winner: int


class GameCancelled(Model):
    reason: str


EVENTS: dict[str, type[Model]] = {
    "game_created": GameCreated,
    "player_joined": PlayerJoined,
    "player_left": PlayerLeft,
    "entropy_set": EntropySet,
    "game_started": GameStarted,
    "round_started": RoundStarted,
    "bid_placed": PlacedBid,
    "move_made": MoveMade,
    "turn_missed": TurnMissed,
    "round_ended": Outcome,
    "player_out": PlayerOut,
    "clock_paused": ClockPaused,
    "deadline_extended": DeadlineExtended,
    "time_called": TimeCalled,
    "game_finished": GameFinished,
    "game_cancelled": GameCancelled,
}


class LogEntry(Model):
    """One event. Match on `data`: it is the model that EVENTS gives, or a dict for a new type."""

    seq: int
    type: str
    at: datetime
    data: Payload

    @field_validator("data", mode="before")
    @classmethod
    def _by_type(cls, data: Any, info: ValidationInfo) -> Any:
        return shaped(EVENTS, info.data.get("type", ""), data)
