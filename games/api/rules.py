"""The presets and options, described."""

from typing import TypedDict, cast

from rest_framework.request import Request
from rest_framework.response import Response

from games.engine import rules
from games.selectors.shapes import ResolvedRules
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.scopes import READ


class PresetEntry(TypedDict):
    name: str
    description: str
    rules: ResolvedRules
    house_rules: list[str]


class OptionValue(TypedDict):
    value: int | str
    description: str


class OptionEntry(TypedDict):
    name: str
    description: str
    default: int | str
    values: list[OptionValue]


class RuleBook(TypedDict):
    presets: list[PresetEntry]
    options: list[OptionEntry]


class Rules(Endpoint):
    tag = "Tables"

    @Operation("getRules", "Presets and house rules", RuleBook, READ, public=True)
    def get(self, request: Request) -> Response:
        presets = [
            PresetEntry(
                name=name,
                description=preset.description,
                rules=cast(ResolvedRules, rules.as_data(preset.rules)),
                house_rules=rules.differences(preset.rules),
            )
            for name, preset in rules.PRESETS.items()
        ]
        options = [
            OptionEntry(
                name=name,
                description=option.description,
                default=getattr(rules.CLASSIC, name),
                values=[{"value": v, "description": text} for v, text in option.values.items()],
            )
            for name, option in rules.OPTIONS.items()
        ]
        return Response(RuleBook(presets=presets, options=options))
