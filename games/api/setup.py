"""What a host may choose when making a table."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Self
from uuid import UUID

from pydantic import BeforeValidator, Field, create_model, field_serializer, model_validator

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
from games.services.club_tables import setup_of_club
from games.services.tables import Setup
from games.words.meanings import MEANINGS
from games.words.refusals import explain
from languages.messages import because
from liarsdice_server.http.faults import NOT_A_CHOICE
from liarsdice_server.http.field_types import Number, one_of, read_whole_number, read_word
from liarsdice_server.http.inputs import KEEPS_NULL, Input
from liarsdice_server.problems import invalid
from players import names
from players.api.name_lists import about_name_list, name_list
from players.models import Player

Seats = Annotated[Number, Field(ge=rules.MIN_SEATS, le=MAX_SEATS)]
TurnSeconds = Annotated[Number, Field(ge=MIN_TURN_SECONDS, le=MAX_TURN_SECONDS)]
Preset = Annotated[str, one_of(rules.PRESETS)]
TableVisibility = Annotated[str, one_of(Visibility.values)]

TOO_FEW_SEATS = because(
    "too_few_seats_to_reserve", "That takes {needed} seats, and there are {seats}."
)
TOO_FEW_SEATS_WITH_YOURS = because(
    "too_few_seats_to_reserve_and_sit",
    "That takes {needed} seats, counting yours, and there are {seats}.",
)


def _option_field(name: str, option: rules.Option) -> Any:
    """Return the type and default of an option's field. Its values are not in the OpenAPI
    document, so that a generated client can send those that are added later."""

    def read(value: object) -> int | str:
        if option.kind is not int:
            return read_word([str(word) for word in option.values], value)
        if (number := read_whole_number(value)) not in option.values:
            raise ValueError(NOT_A_CHOICE(choices=list(option.values)))
        return number

    return Annotated[option.kind, BeforeValidator(read)], Field(
        None, description=str(MEANINGS[name].description)
    )


class _PresetWithOptions(Input):
    preset: Annotated[str, BeforeValidator(partial(read_word, rules.PRESETS))] | None = None

    def resolved(self) -> rules.Rules:
        return rules.resolve(**self.given())

    def over(self, base: rules.Rules) -> rules.Rules:
        """Return the rules with these choices. A preset replaces them, and options amend them."""
        kept = {} if self.preset else rules.as_data(base)
        try:
            return rules.resolve(**{**kept, **self.given()})
        except rules.BadRules as error:
            raise invalid({"rules": [explain(error)]}) from None

    @model_validator(mode="after")
    def _refuse_conflicts(self) -> Self:
        try:
            self.resolved()
        except rules.BadRules as error:
            raise ValueError(explain(error)) from None
        return self


if TYPE_CHECKING:
    RuleChoices = _PresetWithOptions
else:
    RuleChoices = create_model(
        "RuleChoices",
        __base__=_PresetWithOptions,
        __doc__="A preset with some options changed. GET /rules lists the values.",
        **{name: _option_field(name, option) for name, option in rules.OPTIONS.items()},
    )


def _preset_alone(value: object) -> object:
    return {"preset": read_word(rules.PRESETS, value)} if isinstance(value, str) else value


AskedRules = Annotated[
    RuleChoices,
    BeforeValidator(_preset_alone, json_schema_input_type=str | RuleChoices),
    Field(description="A preset's name, or a preset with options."),
]


class ClockChoices(Input):
    turn_seconds: TurnSeconds | None = Field(default=None, description="A day by default.")
    max_missed: Number | None = Field(
        default=None, ge=1, le=MAX_MISSED, description="3 by default."
    )
    bank_seconds: Number | None = Field(
        default=None,
        ge=0,
        le=MAX_BANK_SECONDS,
        description="Each player's spare time for the whole game. None by default.",
    )
    game_seconds: Annotated[Number | None, KEEPS_NULL] = Field(
        default=None,
        ge=MIN_GAME_SECONDS,
        le=MAX_GAME_SECONDS,
        description="Time is called this long after the start. No limit by default.",
    )
    quiet_hours: bool | None = Field(
        default=None, description="Whether players' quiet hours stop their clock. True by default."
    )


class NewGame(Input):
    max_seats: Seats | None = Field(None, description="2 by default, or enough for `reserve`.")
    visibility: TableVisibility = Visibility.PRIVATE.value
    rules: AskedRules = RuleChoices()
    clock: ClockChoices = ClockChoices()
    allow_vacation: bool = Field(True, description="Whether a vacation pauses the clock.")
    rated: bool = Field(False, description="A guest or a bot at the table overrides it.")
    allow_programs: bool = Field(True, description="Whether `automated` players may sit.")
    metadata: Metadata = Field({}, description=f"Shown to you and those seated. {LIMITS}")
    sit: bool = Field(True, description="With false you manage the table, and watch.")
    club: UUID | None = Field(
        None,
        description="A club of yours, whose members alone may sit. The table has its rules and"
        " clock, except where you give others.",
    )
    reserve: Annotated[list[str], name_list(MAX_SEATS)] = Field(
        [], description=about_name_list(MAX_SEATS)
    )

    @field_serializer("reserve")
    def _for_retries(self, reserve: list[str]) -> list[str]:
        """Make a retry match if it names the same players in another order or letter case."""
        return sorted(map(names.key_of, reserve))


def read_new_game(body: NewGame, maker: Player) -> tuple[Setup, list[str]]:
    """Return the table's setup, and the names of the others for whom seats are held."""
    reserve = [name for name in body.reserve if names.key_of(name) != names.key_of(maker.username)]
    if not body.sit and reserve != body.reserve:
        raise invalid(
            {
                "reserve": [
                    because(
                        "reserved_but_not_sitting",
                        "You are on the list, but not sitting. Sit, or leave it.",
                    )
                ]
            }
        )
    needed = len(reserve) + body.sit
    seats = body.max_seats or min(max(needed, rules.MIN_SEATS), MAX_SEATS)
    if needed > seats:
        said = TOO_FEW_SEATS_WITH_YOURS if body.sit else TOO_FEW_SEATS
        raise invalid({"reserve": [said(needed=needed, seats=seats)]})
    if body.club and body.visibility == Visibility.PUBLIC:
        closed = because("club_table_not_public", "A club's table is for its members only.")
        raise invalid({"visibility": [closed]})
    usual = setup_of_club(body.club, maker) if body.club else Setup()
    setup = replace(
        usual,
        max_seats=seats,
        visibility=body.visibility,
        rules=body.rules.over(usual.rules),
        allow_vacation=body.allow_vacation,
        rated=body.rated,
        allow_programs=body.allow_programs,
        metadata=tuple(sorted(body.metadata.items())),
        **body.clock.given(),
    )
    return setup, reserve
