"""What a host may choose when making a table."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.engine import rules
from games.models import Visibility
from games.models.game import MAX_MISSED, MAX_TURN_SECONDS, MIN_TURN_SECONDS
from games.services.tables import Setup
from liarsdice_server.http import shapes
from liarsdice_server.http.fields import Strict, WholeNumber, Word


def seats_field(**kwargs: Any) -> WholeNumber:
    return WholeNumber(min_value=rules.MIN_SEATS, max_value=rules.MAX_SEATS, **kwargs)


def turn_seconds_field(**kwargs: Any) -> WholeNumber:
    return WholeNumber(min_value=MIN_TURN_SECONDS, max_value=MAX_TURN_SECONDS, **kwargs)


def preset_field(**kwargs: Any) -> Word:
    return Word(list(rules.PRESETS), **kwargs)


def _option(name: str) -> Word:
    option = rules.OPTIONS[name]
    return Word(list(option.values), required=False, help_text=option.description)


class RuleChoices(Strict):
    preset = preset_field(required=False)
    dice = WholeNumber(required=False, min_value=1, max_value=len(rules.OPTIONS["dice"].values))
    ones = _option("ones")
    bid_order = _option("bid_order")
    last_die = _option("last_die")
    exact = _option("exact")
    penalty = _option("penalty")


_CHOICES_SCHEMA = shapes.register(
    "RuleChoices",
    {
        "type": "object",
        "description": "A preset with some options changed. GET /rules lists the values.",
        "properties": {"preset": {"type": "string"}}
        | {
            name: {"type": "integer" if name == "dice" else "string", "description": o.description}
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


class NewGame(Strict):
    max_seats = seats_field(required=False, help_text="2 by default.")
    visibility = Word(Visibility.values, required=False, help_text="`private` by default.")
    rules = RulesField(required=False, help_text="A preset's name, or a preset with options.")
    clock = ClockChoices(required=False)
    allow_vacation = serializers.BooleanField(
        required=False, help_text="Whether a vacation pauses the clock. True by default."
    )


def setup_from(fields: dict[str, Any]) -> Setup:
    chosen = dict(fields)
    return Setup(**chosen.pop("clock", {}), **chosen)
