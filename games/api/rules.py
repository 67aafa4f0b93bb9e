"""The presets, options and bots, described."""

from typing import Annotated, TypedDict, cast

from rest_framework.request import Request
from rest_framework.response import Response

from games.arena.lengths import term_of
from games.bots.levels import LEVELS
from games.engine import rules
from games.selectors.shapes import ResolvedRules
from games.words.labels import label
from games.words.meanings import ABOUT_PRESETS, MEANINGS
from games.words.refusals import BY_REASON
from games.words.rules import differences
from languages.messages import because
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.scopes import READ

BOTS = {
    "easy": because("about_easy_bot", "Makes mistakes that a beginner can punish."),
    "normal": because("about_normal_bot", "Plays by the odds of its own hand."),
    "hard": because("about_hard_bot", "Reads your bids, and bluffs."),
    "master": because("about_master_bot", "Taught itself the game, and is very hard to read."),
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
    code: Annotated[str, "The `reason` of the field error that refuses this mix."]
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
                label=label(name),
                description=str(ABOUT_PRESETS[name]),
                rules=cast(ResolvedRules, rules.as_data(preset.rules)),
                house_rules=differences(preset.rules),
            )
            for name, preset in rules.PRESETS.items()
        ]
        options = [
            OptionEntry(
                name=name,
                label=label(name),
                description=str(MEANINGS[name].description),
                default=getattr(rules.CLASSIC, name),
                values=[
                    {
                        "value": v,
                        "label": label(v),
                        "description": str(MEANINGS[name].values[v]),
                        "turns": cast(TurnsTerm, term_of(name, v)._asdict()),
                    }
                    for v in option.values
                ],
            )
            for name, option in rules.OPTIONS.items()
        ]
        conflicts = [
            RuleConflict(
                options={name: list(values) for name, values in conflict.options.items()},
                code=conflict.reason,
                reason=str(BY_REASON[conflict.reason]),
            )
            for conflict in rules.CONFLICTS
        ]
        bots = [
            BotEntry(level=level, label=label(level), description=str(BOTS[level]))
            for level in LEVELS
        ]
        return Response(RuleBook(presets=presets, options=options, conflicts=conflicts, bots=bots))
