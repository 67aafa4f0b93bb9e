"""Players that talk to the API, in the test process or to a real server, and fixtures for them.

Every answer that passes through a Player is checked against the OpenAPI document.
"""

import itertools
import json
import re
import ssl
from datetime import timedelta
from functools import cache

import httpx
import pytest
from django.test import Client
from django.utils import timezone
from jsonschema_rs import Draft202012Validator

from games.models import Heartbeat
from games.services import deadlines

PASSWORD = "a long secret phrase"
PREFIX = "/api/v1"
# For plain HTTP. Left to itself, each httpx client would load every certificate authority.
NO_AUTHORITIES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

_numbers = itertools.count(1)


@cache
def _document():
    from liarsdice_server.http.reference import document

    return json.loads(document())


@cache
def _validator(template, method, status, media_type):
    answers = _document()["paths"][template][method]["responses"]
    assert status in answers, f"{method} {template} does not document {status}"
    content = answers[status].get("content")
    if content is None:
        return None
    assert media_type in content, f"{method} {template} does not document {media_type}"
    schema = content[media_type]["schema"]
    return Draft202012Validator({**schema, "components": _document()["components"]})


@cache
def _pattern(template):
    return re.compile(re.sub(r"\{\w+\}", "[^/]+", template))


def check_against_document(method, path, response):
    path = re.sub(r"^https?://[^/]+|/*(\?.*)?$", "", path)
    paths = _document()["paths"]
    fitting = (template for template in paths if _pattern(template).fullmatch(path))
    # As in OpenAPI, a fixed word wins over a parameter in the same place.
    template = min(fitting, key=lambda each: each.count("{"), default=None)
    if method in paths.get(template, ()):
        media_type = response.headers.get("Content-Type", "").split(";")[0]
        validator = _validator(template, method, str(response.status_code), media_type)
        if validator and media_type.endswith("ndjson"):
            for line in response.content.splitlines():
                validator.validate(json.loads(line))
        elif validator and media_type.endswith("json"):
            validator.validate(response.json())


def http_client(**options):
    return httpx.Client(trust_env=False, verify=NO_AUTHORITIES, **options)


class Player:
    """Anonymous until given a token. With `url` it talks to that server over HTTP."""

    def __init__(self, url=None, token=None):
        self.url, self.token = url, token
        self.id = self.username = None
        self._http = http_client(base_url=url, timeout=30) if url else Client()

    @classmethod
    def registered(cls, username=None, url=None, **fields):
        player = cls(url)
        username = username or f"player{next(_numbers)}"
        welcome = player.post("/players", {"username": username, "password": PASSWORD, **fields})
        return player.signed_in(ok(welcome, 201))

    def signed_in(self, welcome):
        self.token = welcome["token"]
        self.id, self.username = welcome["player"]["id"], welcome["player"]["username"]
        return self

    def request(self, method, path, body=None, *, raw=None, key=None, headers=None):
        """`body` is sent as JSON, and `raw` as it is. `path` may be a `next` link."""
        path = path if path.startswith("http") else PREFIX + path
        sent = {"Content-Type": "application/json"}
        if self.token:
            sent["Authorization"] = f"Bearer {self.token}"
        if key is not None:
            sent["Idempotency-Key"] = key
        sent |= headers or {}
        content = raw if raw is not None else b"" if body is None else json.dumps(body).encode()
        if self.url:
            response = self._http.request(method, path, content=content, headers=sent)
        else:
            kind = sent.pop("Content-Type")
            response = self._http.generic(method, path, content, content_type=kind, headers=sent)
        check_against_document(method.lower(), path, response)
        return response

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body, **options)

    def put(self, path, body=None, **options):
        return self.request("PUT", path, body, **options)

    def patch(self, path, body=None, **options):
        return self.request("PATCH", path, body, **options)

    def delete(self, path, body=None, **options):
        return self.request("DELETE", path, body, **options)

    def everything(self, path):
        """All the pages of a list."""
        results = []
        while path:
            page = ok(self.get(path))
            results += page["results"]
            path = page["next"]
        return results


def ok(response, status=200):
    assert response.status_code == status, response.content
    return response.json() if response.content else None


def refused(response, status, code):
    assert response.headers["Content-Type"] == "application/problem+json", response.content
    problem = response.json()
    assert (response.status_code, problem["code"]) == (status, code), problem
    return problem


class Game:
    """A game made through the API, with its players in seat order."""

    def __init__(self, host, *others, **setup):
        setup.setdefault("max_seats", max(2, 1 + len(others)))
        view = ok(host.post("/games", setup), 201)
        self.id, self.code = view["id"], view["invite_code"]
        self.path = f"/games/{self.id}"
        self.players = [host]
        for player in others:
            ok(self.join(player))

    def join(self, player, **fields):
        response = player.post(f"{self.path}/join", {"invite_code": self.code, **fields})
        if response.status_code == 200 and player not in self.players:
            self.players.append(player)
        return response

    def view(self, player=None):
        return ok((player or self.players[0]).get(self.path))

    def events(self, type=None):
        events = self.players[0].everything(f"{self.path}/events")
        return [event for event in events if type in (None, event["type"])]

    def player_at(self, seat):
        seated = self.view()["seats"][seat]["player"]["id"]
        return next(player for player in self.players if player.id == seated)

    @property
    def mover(self):
        return self.player_at(self.view()["turn"]["seat"])

    @property
    def waiter(self):
        """The player in the seat after the one that is to move."""
        view = self.view()
        return self.player_at((view["turn"]["seat"] + 1) % len(view["seats"]))

    def move(self, body, player=None, **options):
        return (player or self.mover).post(f"{self.path}/moves", body, **options)

    def bid(self, quantity, face, player=None, **options):
        return self.move({"type": "bid", "quantity": quantity, "face": face}, player, **options)

    def call(self, player=None, **options):
        return self.move({"type": "call"}, player, **options)

    def resign(self, player, **options):
        return self.move({"type": "resign"}, player, **options)

    def finish(self):
        """Play to the end: open on the lowest bid, and call whatever stands."""
        view = self.view()
        while view["status"] == "active":
            seated = view["seats"][view["turn"]["seat"]]["player"]["id"]
            mover = next(player for player in self.players if player.id == seated)
            view = ok(self.call(mover) if view["round"]["bids"] else self.bid(1, 2, mover))
        return view


@pytest.fixture
def anyone(db):
    return Player()


@pytest.fixture
def ann(db):
    return Player.registered("ann")


@pytest.fixture
def bo(db):
    return Player.registered("bo")


@pytest.fixture
def cy(db):
    return Player.registered("cy")


@pytest.fixture
def game(ann, bo):
    """A private classic game of ann and bo, just dealt."""
    return Game(ann, bo)


class Clock:
    """The time that the product sees in the test process."""

    def __init__(self):
        self.ahead = timedelta()
        self._real = timezone.now

    def now(self):
        return self._real() + self.ahead

    def stop(self):
        """From now on, let time pass only when it is skipped."""
        stopped_at = self._real()
        self._real = lambda: stopped_at

    def skip(self, **duration):
        """Let time pass with the server healthy, and then sweep."""
        self.ahead += timedelta(**duration)
        Heartbeat.objects.update(at=self.now())
        return deadlines.sweep()


@pytest.fixture
def clock(db, monkeypatch):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", clock.now)
    return clock


@pytest.fixture
def limited(settings):
    """Switch the rate limits on, with empty buckets. Change them through `settings.RATES`."""
    from liarsdice_server import limits

    limits._buckets.clear()
    limits._tabs.clear()
    settings.RATE_LIMITS = True
    settings.RATES, settings.QUOTAS = dict(settings.RATES), dict(settings.QUOTAS)
    return settings
