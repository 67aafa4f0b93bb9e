"""What a host may choose when making a table."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.api.metadata import LIMITS, Metadata
from games.engine import rules
from games.engine.rules import MAX_SEATS
from games.models import Visibility
from games.models.game import (
    MAX_BANK_SECONDS,
    MAX_GAME_SECONDS,
    MAX_MISSED,
    MAX_TURN_SECONDS,
    MIN_GAME_SECONDS,
    MIN_TURN_SECONDS,
)
from games.services.tables import Setup
from liarsdice_server.http import shapes
from liarsdice_server.http.fields import Strict, WholeNumber, Word
from liarsdice_server.problems import invalid
from players import names
from players.api.name_lists import Usernames
from players.models import Player


def seats_field(**kwargs: Any) -> WholeNumber:
    return WholeNumber(min_value=rules.MIN_SEATS, max_value=rules.MAX_SEATS, **kwargs)


def turn_seconds_field(**kwargs: Any) -> WholeNumber:
    return WholeNumber(min_value=MIN_TURN_SECONDS, max_value=MAX_TURN_SECONDS, **kwargs)


def preset_field(**kwargs: Any) -> Word:
    return Word(list(rules.PRESETS), **kwargs)


class _NumberChoice(WholeNumber):
    def __init__(self, choices: list[int | str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.choices = choices

    def to_internal_value(self, data: Any) -> int:
        number = super().to_internal_value(data)
        if number not in self.choices:
            listed = ", ".join(map(str, self.choices))
            raise serializers.ValidationError(f"Must be one of: {listed}.")
        return number


class RuleChoices(Strict):
    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        return {"preset": preset_field(required=False)} | {
            name: (_NumberChoice if o.kind is int else Word)(list(o.values), required=False)
            for name, o in rules.OPTIONS.items()
        }


_CHOICES_SCHEMA = shapes.register(
    "RuleChoices",
    {
        "type": "object",
        "description": "A preset with some options changed. GET /rules lists the values.",
        "properties": {"preset": {"type": "string"}}
        | {
            name: shapes.schema_of(o.kind) | {"description": o.description}
            for name, o in rules.OPTIONS.items()
        },
    },
)


@extend_schema_field({"oneOf": [{"type": "string"}, _CHOICES_SCHEMA]})
class RulesField(serializers.Field[rules.Rules, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> rules.Rules:
        if isinstance(data, str):
            return rules.resolve(preset_field().to_internal_value(data))
        try:
            return rules.resolve(**RuleChoices().run_validation(data))
        except rules.BadRules as error:
            raise serializers.ValidationError(str(error)) from None


class ClockChoices(Strict):
    turn_seconds = turn_seconds_field(required=False, help_text="A day by default.")
    max_missed = WholeNumber(
        required=False, min_value=1, max_value=MAX_MISSED, help_text="3 by default."
    )
    bank_seconds = WholeNumber(
        required=False,
        min_value=0,
        max_value=MAX_BANK_SECONDS,
        help_text="Each player's spare time for the whole game. None by default.",
    )
    game_seconds = WholeNumber(
        required=False,
        allow_null=True,
        min_value=MIN_GAME_SECONDS,
        max_value=MAX_GAME_SECONDS,
        help_text="Time is called this long after the start. No limit by default.",
    )
    quiet_hours = serializers.BooleanField(
        required=False, help_text="Whether players' quiet hours stop their clock. True by default."
    )


class NewGame(Strict):
    max_seats = seats_field(required=False, help_text="2 by default, or enough for `reserve`.")
    visibility = Word(Visibility.values, required=False, help_text="`private` by default.")
    rules = RulesField(required=False, help_text="A preset's name, or a preset with options.")
    clock = ClockChoices(required=False)
    allow_vacation = serializers.BooleanField(
        required=False, help_text="Whether a vacation pauses the clock. True by default."
    )
    rated = serializers.BooleanField(
        required=False, help_text="False by default. A guest or a bot at the table overrides it."
    )
    allow_programs = serializers.BooleanField(
        required=False, help_text="Whether `automated` players may sit. True by default."
    )
    metadata = Metadata(required=False, help_text=f"Shown to you and those seated. {LIMITS}")
    sit = serializers.BooleanField(
        required=False, help_text="True by default. With false you manage the table, and watch."
    )
    reserve = Usernames(most=MAX_SEATS, required=False)


def read_new_game(fields: dict[str, Any], maker: Player) -> tuple[Setup, bool, list[str]]:
    """The table's setup, whether its maker sits, and the others for whom seats are held."""
    chosen = dict(fields)
    sit, listed = chosen.pop("sit", True), chosen.pop("reserve", [])
    reserve = [name for name in listed if names.key_of(name) != names.key_of(maker.username)]
    if not sit and reserve != listed:
        raise invalid({"reserve": ["You are on the list, but not sitting. Sit, or leave it."]})
    needed = len(reserve) + sit
    seats = chosen.setdefault("max_seats", min(max(needed, rules.MIN_SEATS), rules.MAX_SEATS))
    if needed > seats:
        counting = ", counting yours" if sit else ""
        raise invalid({"reserve": [f"That takes {needed} seats{counting}, and there are {seats}."]})
    return setup_from(chosen), sit, reserve


def setup_from(fields: dict[str, Any]) -> Setup:
    chosen = dict(fields)
    return Setup(**chosen.pop("clock", {}), **chosen)
