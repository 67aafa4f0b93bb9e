"""The client says what the OpenAPI document says, and its blocking half is not out of date."""

import inspect
import json
import re
import runpy
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from datetime import UTC, date, datetime
from types import NoneType, UnionType
from typing import Union, Unpack, get_args, get_origin, get_type_hints, is_typeddict

import httpx
import pytest

from liarsdice_client import App, Bid, Client, Move, models
from liarsdice_client.models.base import Model, OpenModel
from liarsdice_client.models.events import EVENTS
from liarsdice_client.models.news import NEWS
from tests.support.checkout import ROOT

DOCUMENT = json.loads((ROOT / "docs/openapi.json").read_text())
SCHEMAS = DOCUMENT["components"]["schemas"]
MODELS = {
    name
    for name, each in inspect.getmembers(models, inspect.isclass)
    if issubclass(each, Model) and each not in (Model, OpenModel)
}
OPERATIONS = {
    f"{method.upper()} {path.removeprefix('/api/v1')}": operation
    for path, methods in DOCUMENT["paths"].items()
    for method, operation in methods.items()
}
# Bases, envelopes and OAuth's answer, which the document gives no name.
UNNAMED = {
    "AppToken",
    "DeviceCode",
    "OAuthTokens",
    "Game",
    "Notice",
    "PlayerNews",
    "Rating",
    "Update",
}
FOR_BROWSERS = {
    "GET /reasons",
    "GET /push-key",
    "GET /me/push-subscriptions",
    "POST /me/push-subscriptions",
    "DELETE /me/push-subscriptions/{subscription_id}",
    "POST /me/stream-tickets",
    "POST /me/email-confirmations",
    "POST /email-confirmations",
    "POST /password-resets",
    "POST /password-resets/complete",
}
# Paging, streams and the Accept-Language header do the work of these.
UNUSED_PARAMETERS = {"cursor", "limit", "ticket", "since", "wait", "language"}
# Each is made of other methods, and is tested against a real server.
COMPOSITE = {"acting_as", "close", "play", "turns"}
# OAuth's routes, which the document leaves to their RFCs.
OAUTH = {"start_device_sign_in", "finish_device_sign_in", "refresh_tokens", "revoke_tokens"}
JSON_TYPES = {bool: "boolean", float: "number", int: "integer"}
JSON_TYPES |= dict.fromkeys((date, datetime, str), "string")
NOW = datetime.now(UTC)


def named(schema):
    return schema["$ref"].rpartition("/")[2]


def branches(schema):
    return schema.get("oneOf") or schema.get("anyOf") or schema.get("allOf")


def documented(schema):
    """The types that a schema allows, in the words of `declared`."""
    if "$ref" in schema:
        # One model stands for every member of that union.
        name = "LogEntry" if named(schema) == "GameEvent" else named(schema)
        return {name} if name in MODELS else documented(SCHEMAS[name])
    if branches(schema):
        return set().union(*map(documented, branches(schema)))
    types = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    return {frozenset(documented(schema["items"])) if each == "array" else each for each in types}


def declared(hint):
    origin = get_origin(hint)
    if origin in (Union, UnionType):
        return set().union(*map(declared, get_args(hint)))
    if origin is list:
        return {frozenset(declared(get_args(hint)[0]))}
    if origin is dict:
        return {"object"}
    return {"null" if hint is NoneType else JSON_TYPES.get(hint, hint.__name__)}


@pytest.mark.parametrize("name", sorted(MODELS - UNNAMED - {"LogEntry"}))
def test_a_model_has_the_documented_fields_and_demands_those_always_sent(name):
    fields = {each.alias or key: each for key, each in getattr(models, name).model_fields.items()}
    schema = SCHEMAS[name]
    types = {key: documented(each) for key, each in schema["properties"].items()}
    always_sent = set(schema["required"])
    if issubclass(getattr(models, name), OpenModel):
        types = {key: types[key] for key in fields}
    for key in types.keys() & fields.keys() - always_sent:
        if fields[key].default is None:
            types[key].add("null")
    assert {key: declared(field.annotation) for key, field in fields.items()} == types
    assert {key for key in fields if fields[key].is_required()} == always_sent & set(fields)


def test_every_event_and_every_webhook_has_its_model():
    kinds = [SCHEMAS[named(each)]["properties"] for each in branches(SCHEMAS["GameEvent"])]
    events = {k["type"].get("const") or k["type"]["enum"][0]: k["data"] for k in kinds[:-1]}
    news = {
        name: body_of(hook["post"])["properties"]["data"]
        for name, hook in DOCUMENT["webhooks"].items()
    }
    for ours, theirs in [(EVENTS, events), (NEWS, news)]:
        assert {k: v.__name__ for k, v in ours.items()} == {k: named(v) for k, v in theirs.items()}


def body_of(operation):
    content = operation.get("requestBody", {}).get("content", {})
    return content.get("application/json", {}).get("schema", {})


def fields_in(value, schema, prefix=""):
    """The dotted names of the fields that a body has, and of those that it could have."""
    if "$ref" in schema:
        return fields_in(value, SCHEMAS[named(schema)], prefix)
    has = {prefix + key for key in value} if "properties" in schema else set()
    could = {prefix + key for key in schema.get("properties", ())}
    inner = [(value, each, prefix) for each in branches(schema) or ()]
    for key, each in schema.get("properties", {}).items():
        if key == "clock" and isinstance(value.get(key), dict):
            inner.append((value[key], each, f"{prefix}{key}."))
    for more_had, more_could in (fields_in(*each) for each in inner):
        has, could = has | more_had, could | more_could
    return has, could


def answer(schema):
    """The least that a server could send."""
    if "$ref" in schema:
        return answer(SCHEMAS[named(schema)])
    if branches(schema):
        return answer(branches(schema)[0])
    if "null" in schema["type"]:
        return None
    if schema["type"] == "object":
        return {key: answer(schema["properties"][key]) for key in schema.get("required", ())}
    if schema["type"] == "array":
        return [answer(schema["items"])]
    if schema["type"] == "string":
        times = {"date": NOW.date().isoformat(), "date-time": NOW.isoformat()}
        return times.get(schema.get("format"), "x")
    return 1


def argument(hint):
    """The fullest value of a type."""
    origin, parts = get_origin(hint), get_args(hint)
    if hint == Move:
        return Bid(1, 2, pure=True, direction="up", show=[2])
    if origin in (Union, UnionType):
        return argument(next(filter(is_typeddict, parts), parts[0]))
    if is_typeddict(hint):
        return {key: argument(each) for key, each in get_type_hints(hint).items()}
    if origin in (dict, Mapping):
        return {argument(parts[0]): argument(parts[1])}
    if origin is Sequence:
        return [argument(parts[0])]
    if inspect.isclass(hint) and issubclass(hint, Model):
        return hint(**answer(SCHEMAS[hint.__name__]))
    return {bool: True, datetime: NOW, int: 1, str: "x"}[hint]


class PaperServer:
    """Answers from the document alone, and notes what each operation was sent."""

    def __init__(self):
        self.sent = {}

    def __call__(self, request):
        if request.url.path == "/oauth/token":
            return httpx.Response(200, json={"access_token": "x"})
        asked = f"{request.method} {request.url.path.removeprefix('/api/v1')}"
        [name] = [n for n in OPERATIONS if re.fullmatch(re.sub("{.*?}", "[x1]", n), asked)]
        self.sent.setdefault(name, []).append(request)
        status, response = min(OPERATIONS[name]["responses"].items())
        for kind, content in response.get("content", {}).items():
            if kind == "text/event-stream":
                return httpx.Response(204)
            return httpx.Response(int(status), text=json.dumps(answer(content["schema"])) + "\n")
        return httpx.Response(int(status))


def call_with_every_option(method):
    options = {}
    for name, hint in get_type_hints(method).items():
        if get_origin(hint) is Unpack:
            options |= argument(get_args(hint)[0])
        elif name != "return":
            options[name] = argument(hint)
    if isinstance(result := method(**options), Generator):
        with closing(result):
            next(result, None)


@pytest.fixture(scope="module")
def sent():
    server = PaperServer()
    settings = {"transport": httpx.MockTransport(server)}
    for client in (Client("dice.example", **settings), App("dice.example", "a", "b", **settings)):
        for name, _ in inspect.getmembers(type(client), inspect.isfunction):
            if name[0] != "_" and name not in COMPOSITE | OAUTH:
                call_with_every_option(getattr(client, name))
    return server.sent


def test_every_operation_has_a_method_but_those_for_browsers(sent):
    assert OPERATIONS.keys() - sent.keys() == FOR_BROWSERS


@pytest.mark.parametrize("name", sorted(OPERATIONS.keys() - FOR_BROWSERS))
def test_an_operation_can_be_sent_all_that_it_takes_and_nothing_else(sent, name):
    operation, requests = OPERATIONS[name], sent[name]
    parameters = operation.get("parameters", [])
    takes = {each["name"] for each in parameters if each.get("in") == "query"}
    given = {key for request in requests for key in request.url.params}
    assert takes - UNUSED_PARAMETERS <= given <= takes

    body = {k: v for request in requests for k, v in json.loads(request.content or "{}").items()}
    has, could = fields_in(body, body_of(operation))
    assert has == could
    assert bool(body) == bool(could)

    keyed = "Idempotency-Key" in json.dumps(parameters)
    assert {"Idempotency-Key" in request.headers for request in requests} == {keyed}


def test_the_blocking_client_is_what_make_format_would_write(tmp_path):
    runpy.run_path(ROOT / "client/make_sync.py")["write"](tmp_path)
    kept = ROOT / "client/liarsdice_client/_sync"
    by_hand = {"__init__.py", "runtime.py"}
    assert {file.name: file.read_text() for file in tmp_path.glob("*.py")} == {
        file.name: file.read_text() for file in kept.glob("*.py") if file.name not in by_hand
    }
