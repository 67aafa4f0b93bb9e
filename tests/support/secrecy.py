"""Secrecy by comparison: ask everything twice, with only the secrets changed in between."""

import json
import re
from http.cookies import SimpleCookie

from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.test import Client

from clubs.models import Club
from dashboard.actions.catalogue import ACTIONS
from games import models
from notices.models import PushSubscription, Webhook
from players.models import Player, ServiceApp, Token
from tests.support.clients import PREFIX
from tests.support.puzzles import stock_puzzles
from tests.support.routes import parameters_for, routes, undone
from tournaments.models import Tournament

CSRF_TOKEN = re.compile(rb"\b(?![0-9a-f]{64})[A-Za-z0-9]{64}\b")
CSRF_SECRET = "a" * 32
REFUSED_BODY = {"no_such_field": 1}
# The true and the false guess swap places between the two worlds.
GUESSES = [
    "seed__startswith=0",
    "seed__gt=8",
    f"seed={'0' * 64}",
    "game__seed__startswith=0",
    "round__game__seed__startswith=0",
    "seats__game__seed__startswith=0",
    "hands__icontains=6, 6, 6",
    "rounds__hands__icontains=6, 6, 6",
    "round__hands__icontains=6, 6, 6",
    "seats__standing_order__isnull=True",
    "game__seats__standing_order__isnull=True",
    "revision__gt=1000",
    "invite_code__startswith=0",
    "pairing__tournament__seed__startswith=0",
    "email__startswith=0",
    "player__email__startswith=0",
    "password__startswith=0",
    "tokens__digest__startswith=0",
    "webhook__secret__startswith=0",
    "secret_digest__startswith=0",
    "external_id__startswith=0",
    "q=00000000000",
    "q=00000000000@example.org",
    'q="6, 6, 6, 6"',
    "o=seed",
    "_facets=1",
    "_popup=1&_to_field=seed",
]


class Viewer:
    """Someone who asks: with a player's token, with a staff session, or with neither."""

    def __init__(self, player=None, *, staff=None, blind=False):
        self.player, self.staff, self.blind = player, staff, blind
        headers = {"Authorization": f"Bearer {player.token}"} if player else {}
        if external_id := getattr(player, "external_id", None):
            headers["Act-As"] = external_id
        self._client = Client(enforce_csrf_checks=True, headers=headers)
        if staff:
            self._client.force_login(staff)
        self._cookies = {name: cookie.value for name, cookie in self._client.cookies.items()}

    def ask(self, method, path, body):
        """The status, headers and body. Whatever the request changes is undone."""
        headers = {"X-Request-ID": "always-the-same", "X-CSRFToken": CSRF_SECRET}
        self._client.cookies = SimpleCookie(self._cookies | {"csrftoken": CSRF_SECRET})
        with undone():
            response = self._client.generic(method, path, body, "application/json", headers=headers)
        assert response.status_code < 500, (method, path)
        cookies = {name: cookie.value for name, cookie in response.cookies.items()}
        content = CSRF_TOKEN.sub(b"", response.content)
        return response.status_code, dict(response.headers), cookies, content


def questions(game, viewer):
    """Every (method, path, body) that the URL table allows, and refused moves of each kind."""
    values = parameters_for(game) | {
        "app_label": sorted({model._meta.app_label for model in admin.site._registry}),
        "content_type_id": [ContentType.objects.get_for_model(models.Game).id],
        "object_id": [game.id],
        "url": ["no-such-page/"],
    }
    for route in routes():
        if viewer.player and route.template.startswith("/admin/"):
            # The admin reads no token, so it gives a player what it gives an anonymous viewer.
            continue
        page = getattr(route.view, "model_admin", None)
        acted_on = next((a.model for a in ACTIONS if f"/act/{a.name}/" in route.template), None)
        model = page.model if page else acted_on
        rows = model.objects.values_list("pk", flat=True) if model and viewer.staff else []
        # Fewer rows would do, but any of them might be the one that shows a secret.
        ids = list(rows) if acted_on or route.template.endswith("/change/") else list(rows[:1])
        for path in route.paths(values | ({"object_id": ids} if ids else {})):
            for method in route.methods:
                yield method, path, "" if method == "GET" else json.dumps(REFUSED_BODY)
            if route.in_api and "GET" in route.methods:
                yield "GET", f"{path}?invite_code={game.code}&limit=1", ""
                yield "GET", f"{path}?limit=none", ""
            elif viewer.staff and not route.in_api:
                yield from (("GET", f"{path}?{query}", "") for query in _admin_queries(route, page))
    for move in (
        {"type": "bid", "quantity": 0, "face": 6},
        {"type": "bid", "quantity": 1, "face": 2},
        {"type": "bid", "quantity": 99, "face": 6},
        {"type": "bid", "quantity": 5, "face": 3, "show": [6]},
        {"type": "exact"},
        {"type": "pass"},
        {"type": "call", "turn": 1},
    ):
        yield "POST", f"{PREFIX}{game.path}/moves", json.dumps(move)
    for action in ("join", "start", "leave"):
        yield "POST", f"{PREFIX}{game.path}/{action}", ""
    yield "PUT", f"{PREFIX}{game.path}/entropy", '{"entropy": "ab"}'


def _admin_queries(route, page):
    if page and route.view.__name__ == "changelist_view":
        return [*GUESSES, *_orders(page), *_filters(page)]
    if route.template.endswith("/search/"):
        return ["s=00000000000&extended=1", "s=6, 6, 6, 6&extended=1"]
    if route.template.endswith("/autocomplete/"):
        return ["app_label=games&model_name=round&field_name=game&term=00000000000"]
    return []


def _orders(page):
    """Sort by each column that the page offers, and then by all the others, which it ignores."""
    others = []
    for number, column in enumerate((*page.list_display, "past the last")):
        if column in page.sortable_by:
            yield f"o={number}"
        else:
            others.append(str(number))
    yield f"o={'.'.join(others)}"


def _filters(page):
    """Every choice in the page's own menus."""
    for menu in page.list_filter:
        if not isinstance(menu, str):
            choices = menu(None, {}, page.model, page).lookup_choices
            yield from (f"{menu.parameter_name}={value}" for value, _ in choices)


def overwrite_secrets(game, viewer, *, face, digit):
    """Replace the seeds, the revision, others' orders, and each hand hidden from the viewer."""
    models.Game.objects.filter(id=game.id).update(seed=digit * 64, revision=face * 500)
    Tournament.objects.update(seed=digit * 64)
    live = models.Round.objects.get(game=game.id, ended_at=None)
    own = game.players.index(viewer.player) if viewer.player in game.players else None
    seen = None if viewer.blind else own
    live.hands = [
        hand if seat == seen else [face] * len(hand) for seat, hand in enumerate(live.hands)
    ]
    live.save(update_fields=["hands"])
    others = models.Seat.objects.filter(game=game.id).exclude(number=own)
    for seat in others:
        seat.standing_order = {"6": 4} if face == 6 else None
        seat.save(update_fields=["standing_order"])
    if viewer.staff:
        _overwrite_credentials(viewer.staff, digit * 11)


def _overwrite_credentials(staff, word):
    """What its owner may see, and an operator may not."""
    models.Game.objects.update(invite_code=word)
    Tournament.objects.update(invite_code=word)
    Club.objects.update(invite_code=word)
    Player.objects.exclude(id=staff.id).update(email=f"{word}@example.org", password=word)
    Webhook.objects.update(secret=word, url=f"https://{word}:{word}@hooks.example/{word}?{word}")
    ServiceApp.objects.update(secret_digest=word)
    for member in Player.objects.exclude(app=None):
        Player.objects.filter(id=member.id).update(external_id=word + member.id.hex)
    for browser in PushSubscription.objects.all():
        browser.endpoint = f"https://push.example/{word}/{browser.id}"
        browser.p256dh = browser.auth = word
        browser.save()
    for token in Token.objects.all():
        Token.objects.filter(id=token.id).update(digest=word + token.id.hex)


def compare(game, viewer, only=""):
    """The statuses that were met, and the questions whose answers depend on a secret."""
    game.puzzle_id = stock_puzzles()
    asked = [question for question in questions(game, viewer) if only in question[1]]
    worlds = []
    for face, digit in ((1, "0"), (6, "f")):
        with undone():
            overwrite_secrets(game, viewer, face=face, digit=digit)
            worlds.append([viewer.ask(*question) for question in asked])
    leaks = [f"{q[0]} {q[1]}" for q, low, high in zip(asked, *worlds, strict=True) if low != high]
    return {answer[0] for answer in worlds[0]}, leaks
