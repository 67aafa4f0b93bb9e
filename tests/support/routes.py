"""Walks the URL table, so that a test meets every route, those added later too."""

import itertools
from contextlib import contextmanager
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from tests.support.clients import PREFIX

WRITES = ("POST", "PUT", "PATCH", "DELETE")
EXTERNAL_ID = "@ann:example.org"


class Route(NamedTuple):
    template: str
    parameters: list[str]
    view: Any

    @property
    def in_api(self):
        return self.template.startswith(PREFIX)

    @property
    def methods(self):
        """Those that its view class answers. Of a plain function we can only try GET and POST."""
        view_class = getattr(self.view, "view_class", None)
        if view_class is None:
            return ["GET", "POST"]
        return [method for method in ("GET", *WRITES) if hasattr(view_class, method.lower())]

    def operation(self, method):
        handler = getattr(getattr(self.view, "view_class", None), method.lower(), None)
        return getattr(handler, "operation", None)

    def paths(self, values):
        """One path for each choice of parameters, from a list of values for each name."""
        missing = [name for name in self.parameters if not values.get(name)]
        assert not missing, f"Give {missing} a value, so that {self.template} is tested."
        choices = itertools.product(*(values[name] for name in self.parameters))
        return [self.template % dict(zip(self.parameters, each, strict=True)) for each in choices]


def routes(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        regex = prefix + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from routes(entry, regex)
        else:
            template, parameters = normalize(regex)[0]
            assert template or regex in (r"\Z", "$"), f"Cannot make a path from {regex}."
            yield Route(f"/{template}", parameters, entry.callback)


def parameters_for(game):
    """What to put in a path, by the parameter's name."""
    return {
        "game_id": [game.id],
        "club_id": [getattr(game, "club_id", UUID(int=1))],
        "season_id": [getattr(game, "season_id", UUID(int=1))],
        "puzzle_id": [getattr(game, "puzzle_id", UUID(int=1))],
        "number": [1],
        "code": ["es"],
        "version": ["0"],
        "file": ["styles.css"],
        "seat": [1],
        "app_id": [UUID(int=1)],
        "external_id": [EXTERNAL_ID],
        "message_id": [UUID(int=1)],
        "ticket_id": [UUID(int=1)],
        "other_id": [game.players[0].id],
        "player_id": [game.players[-1].id],
        "subscription_id": [UUID(int=1)],
        "tournament_id": [getattr(game, "tournament_id", UUID(int=1))],
        "token_id": [UUID(int=1)],
        "webhook_id": [getattr(game, "webhook_id", UUID(int=1))],
    }


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
