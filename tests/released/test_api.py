"""The API only grows: all that a release documented is still there."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest

from liarsdice_server.http.reference import document
from tests.released.api_changes import breaking_changes
from tests.released.fixtures import RELEASES, read

GONE = object()
GAMES = ("paths", "/api/v1/games")
NEW_GAME = ("components", "schemas", "NewGame")
SEAT = ("components", "schemas", "SeatView")
NUMBER = {"type": "integer"}


@pytest.mark.parametrize("release", RELEASES)
def test_the_api_has_only_grown(release):
    assert breaking_changes(read(release, "openapi"), json.loads(document())) == []


def after(place, value):
    """The faults found once one place in the first release's document is changed."""
    old = read("v1", "openapi")
    new = deepcopy(old)
    holder = reduce(getitem, place[:-1], new)
    if value is GONE:
        del holder[place[-1]]
    else:
        holder[place[-1]] = value
    return breaking_changes(old, new)


@pytest.mark.parametrize(
    ("place", "value", "fault"),
    [
        (GAMES, GONE, "GET /api/v1/games is gone"),
        ((*GAMES, "post"), GONE, "POST /api/v1/games is gone"),
        ((*GAMES, "get", "parameters"), [], "query preset is gone"),
        ((*GAMES, "get", "parameters", 0, "required"), True, "cursor is newly required"),
        ((*GAMES, "post", "security"), [{"token": ["account"]}], "no longer admits"),
        ((*GAMES, "post", "responses", "201"), GONE, "201 is gone"),
        ((*GAMES, "post", "responses", "429", "description"), "", "lost the code rate_limited"),
        ((*GAMES, "post", "responses", "429", "headers"), GONE, "Retry-After is gone"),
        ((*NEW_GAME, "required"), ["rules"], "rules is newly required"),
        ((*NEW_GAME, "properties", "visibility", "default"), "private", "has a default"),
        ((*NEW_GAME, "properties", "clock"), GONE, "clock is gone"),
        ((*NEW_GAME, "properties", "rules"), {"type": "string"}, "rules is no longer object"),
        ((*NEW_GAME, "properties", "visibility", "enum"), ["public"], "lost the value private"),
        ((*NEW_GAME, "properties", "max_seats", "maximum"), 6, "stricter maximum"),
        ((*SEAT, "properties", "missed"), GONE, "seats items missed is gone"),
        ((*SEAT, "properties", "missed", "type"), "string", "missed is no longer integer"),
        ((*SEAT, "properties", "missed", "type"), ["integer", "null"], "missed may now be null"),
        ((*SEAT, "required"), [], "missed may now be missing"),
        (("components", "schemas", "Move", "oneOf", 1), GONE, "lost the value call"),
        (("components", "schemas", "TurnNews", "properties", "turn"), GONE, "turn is gone"),
        (("webhooks", "your_turn"), GONE, "your_turn is gone"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_break_is_found(place, value, fault):
    assert fault in "\n".join(after(place, value))


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (("paths", "/api/v1/more"), {"get": {"responses": {}}}),
        ((*GAMES, "post", "responses", "418"), {"description": "`teapot`: A teapot."}),
        ((*NEW_GAME, "properties", "stake"), NUMBER),
        ((*NEW_GAME, "properties", "max_seats", "maximum"), 12),
        ((*NEW_GAME, "properties", "visibility", "enum"), ["private", "public", "club"]),
        ((*SEAT, "properties", "stake"), NUMBER),
    ],
)
def test_an_addition_is_no_break(place, value):
    assert after(place, value) == []
