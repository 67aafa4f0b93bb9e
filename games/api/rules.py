"""The presets, options and bots, described."""

from typing import Annotated, TypedDict, cast

from rest_framework.request import Request
from rest_framework.response import Response

from games.arena.lengths import term_of
from games.bots.levels import LEVELS
from games.engine import rules
from games.selectors.shapes import ResolvedRules
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.scopes import READ

BOTS = {
    "easy": "Makes mistakes that a beginner can punish.",
    "normal": "Plays by the odds of its own hand.",
    "hard": "Reads your bids, and bluffs.",
    "master": "Taught itself the game, and is very hard to read.",
}


class PresetEntry(TypedDict):
    name: str
    label: str
    description: str
    rules: ResolvedRules
    house_rules: list[str]


class TurnsTerm(TypedDict):
    """For a game's usual number of turns, multiply `factor * (seats * dice) ** power` over the
    values that its options have."""

    factor: float
    power: float


class OptionValue(TypedDict):
    value: int | str
    label: str
    description: str
    turns: TurnsTerm


class OptionEntry(TypedDict):
    name: str
    label: str
    description: str
    default: int | str
    values: list[OptionValue]


class RuleConflict(TypedDict):
    """Rules are refused if each option named here has one of the values listed for it."""

    options: dict[str, list[int | str]]
    reason: Annotated[str, "In words to show to a player."]


class BotEntry(TypedDict):
    level: str
    label: str
    description: str


class RuleBook(TypedDict):
    presets: list[PresetEntry]
    options: list[OptionEntry]
    conflicts: list[RuleConflict]
    bots: Annotated[list[BotEntry], "The levels that can be seated, weakest first."]


class Rules(Endpoint):
    tag = "Tables"

    @Operation("getRules", "Presets, house rules and bot levels", RuleBook, READ, public=True)
    def get(self, request: Request) -> Response:
        presets = [
            PresetEntry(
                name=name,
                label=rules.label(name),
                description=preset.description,
                rules=cast(ResolvedRules, rules.as_data(preset.rules)),
                house_rules=rules.differences(preset.rules),
            )
            for name, preset in rules.PRESETS.items()
        ]
        options = [
            OptionEntry(
                name=name,
                label=rules.label(name),
                description=option.description,
                default=getattr(rules.CLASSIC, name),
                values=[
                    {
                        "value": v,
                        "label": rules.label(v),
                        "description": text,
                        "turns": cast(TurnsTerm, term_of(name, v)._asdict()),
                    }
                    for v, text in option.values.items()
                ],
            )
            for name, option in rules.OPTIONS.items()
        ]
        conflicts = [
            RuleConflict(
                options={name: list(values) for name, values in conflict.options.items()},
                reason=conflict.reason,
            )
            for conflict in rules.CONFLICTS
        ]
        bots = [
            BotEntry(level=level, label=rules.label(level), description=BOTS[level])
            for level in LEVELS
        ]
        return Response(RuleBook(presets=presets, options=options, conflicts=conflicts, bots=bots))
