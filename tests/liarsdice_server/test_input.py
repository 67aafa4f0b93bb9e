"""Requests are read as people send them; a malformed one is refused by name and changes nothing."""

import json

import pytest
from django.apps import apps
from django.core.handlers.wsgi import WSGIRequest

from liarsdice_server.http import bridge
from liarsdice_server.http.parsing import read_body
from liarsdice_server.http.scopes import APP
from liarsdice_server.problems import Problem
from tests.support.clients import PREFIX, Game, ok, refused
from tests.support.puzzles import stock_puzzles
from tests.support.routes import EXTERNAL_ID, WRITES, parameters_for, routes, undone
from tests.support.seasons import in_days
from tests.support.service_apps import ServiceApp

JSON, FORM = "application/json", "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=x"
BID = '{"type": "bid", "quantity": 4, "face": 3}'


def multipart(**fields):
    part = '--x\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
    return "".join(part.format(*field) for field in fields.items()) + "--x--\r\n"


def send(player, method, path, body, kind=JSON):
    raw = body.encode() if isinstance(body, str) else body
    return player.request(method, path, raw=raw, headers={"Content-Type": kind})


def everything_stored():
    return {model: sorted(map(repr, model.objects.values_list())) for model in apps.get_models()}


@pytest.fixture
def sender(ann):
    """Whose token an operation takes."""
    app = ServiceApp.approved(ann)
    app.member(EXTERNAL_ID)
    return lambda operation: app if operation.scope == APP else ann


@pytest.fixture
def unchanged(game, ann, sender):
    game.tournament_id = ok(ann.post("/tournaments", {"name": "Cup"}), 201)["id"]
    game.club_id = ok(ann.post("/clubs", {"name": "Club"}), 201)["id"]
    season = {"name": "Spring", "first_at": in_days(3), "time_zone": "UTC", "events": 1}
    game.season_id = ok(ann.post(f"/clubs/{game.club_id}/seasons", season), 201)["id"]
    game.puzzle_id = stock_puzzles()
    before = everything_stored()
    yield
    assert everything_stored() == before


def operations(game, **values):
    """The method, path and declaration of everything in the API."""
    for route in routes():
        if route.in_api and values.keys() <= set(route.parameters):
            for path in route.paths(parameters_for(game) | values):
                for method in route.methods:
                    if operation := route.operation(method):
                        yield method, path.removeprefix(PREFIX), operation


def test_a_bid_is_read_however_it_is_written(game):
    mover = game.mover
    for body, kind in [
        ("\ufeff" + BID, JSON),
        (BID.encode("utf-16"), JSON),
        (BID.encode("utf-16"), f"{JSON}; charset=utf-16"),
        (f"\r\n {BID}\r\n", "Application/JSON; charset=UTF-8"),
        (BID, f"{JSON}; charset=nonsense"),
        (BID, FORM),
        (BID, "text/plain"),
        (BID, ""),
        ('{"type": "BID", "quantity": "4", "face": 3.0}', JSON),
        ('{"type": " bid ", "quantity": " 4 ", "face": "3.0", "turn": null}', JSON),
        ('{"type": "\uff42\uff49\uff44", "quantity": "\uff14", "face": 3}', JSON),
        ("type=bid&quantity=4&face=3&turn=", FORM),
        ("\ufefftype=bid&quantity=4&face=3\r\n", FORM),
        (multipart(type="bid", quantity=4, face=3), MULTIPART),
    ]:
        with undone():
            [bid] = ok(send(mover, "POST", f"{game.path}/moves/", body, kind))["round"]["bids"]
            assert (bid["quantity"], bid["face"]) == (4, 3), body


@pytest.mark.parametrize("body", ["", " \r\n", "\ufeff", "{}"])
def test_an_empty_body_does_where_no_field_is_needed(ann, body):
    assert ok(send(ann, "POST", "/games", body), 201)["max_seats"] == 2


@pytest.mark.parametrize("body", ["clock.max_missed=2", "clock[max_missed]=2"])
def test_a_form_reaches_into_an_object(ann, body):
    assert ok(send(ann, "POST", "/games", body, FORM), 201)["clock"]["max_missed"] == 2


def test_a_form_field_given_twice_is_not_guessed_at(ann, unchanged):
    for body in ("max_seats=2&max_seats=3", "clock.max_missed=2&clock[max_missed]=3"):
        problem = refused(send(ann, "POST", "/games", body, FORM), 400, "invalid_request")
        assert "twice" in problem["detail"]


def test_what_is_not_a_whole_number_is_refused_by_name(game, ann, unchanged):
    for value in ("true", "4.5", '"1_0"', '"four"', "1e999", "NaN", "[4]", "{}", "null", '""'):
        answer = send(ann, "POST", f"{game.path}/moves", BID.replace("4", value))
        assert list(refused(answer, 400, "invalid_request")["errors"]) == ["quantity"], value


def test_any_whole_number_is_well_formed(game, unchanged):
    mover = game.mover
    for number in (0, -1, 2**63, 10**100, 1e300):
        refused(game.bid(number, 3, mover), 422, "illegal_move")
        refused(game.bid(1, number, mover), 422, "illegal_move")
        refused(game.move({"type": "call", "turn": number}, mover), 409, "stale_turn")


@pytest.mark.parametrize(
    ("kind", "status", "causes"),
    [
        (
            JSON,
            400,
            {
                '{"type": ': "JSON",
                "[]": "object",
                "null": "object",
                b'{"a": "\xff"}': "UTF-8",
                '{"colour": 1}': "colour",
                '{"non_field_errors": 1}': "Unknown field",
                '{"a": "\\u0000"}': "NUL",
                '{"\\ud800": 1}': "surrogate",
                '{"a": 1, "a": 2}': "twice",
                '{"a": 1, "a": true}': "twice",
                '{"a":' + "[" * 20 + "]" * 20 + "}": "nested",
                "[" * 60000: "nested",
                '{"a": ' + "9" * 5000 + "}": "digits",
                json.dumps(dict.fromkeys(range(200))): "too many",
            },
        ),
        (FORM, 400, {"a=%00": "NUL", "a=%ff": "UTF-8", "a=1&" * 2000: "too many"}),
        ("multipart/form-data", 400, {"x": "multipart"}),
        (MULTIPART, 400, {"not parts": "multipart", multipart(colour=1): "colour"}),
        (JSON, 413, {" " * 65537: "64 KiB"}),
        ("application/xml", 415, {"<bid/>": JSON}),
    ],
    ids=["json", "form", "no-boundary", "multipart", "large", "xml"],
)
def test_every_route_names_the_fault_in_a_body(game, sender, unchanged, kind, status, causes):
    code = {400: "invalid_request", 413: "too_large", 415: "unsupported_media_type"}[status]
    for method, path, operation in operations(game):
        for body, cause in causes.items() if operation.body else ():
            problem = refused(send(sender(operation), method, path, body, kind), status, code)
            assert cause in problem["detail"], (method, path, body[:40])


def test_every_field_refuses_a_wrong_type_by_name(game, sender, unchanged):
    for method, path, operation in operations(game):
        for name in operation.body.fields_by_name() if operation.body else ():
            for value in (4.5, [[]], {"a": {}}, "\0", "\udc00", float("inf"), "?" * 5000):
                body = {**(operation.example or {}), name: value}
                answer = sender(operation).request(method, path, body)
                errors = refused(answer, 400, "invalid_request")["errors"]
                assert name in [field.split(".")[0] for field in errors], (path, name, value)


def test_every_query_parameter_refuses_nonsense_by_name(game, sender, unchanged):
    for method, path, operation in operations(game):
        for name in operation.query.fields_by_name() if operation.query else ():
            values = ["%00", "%ff", "%ed%a0%80", "x" * 5000, f"1&{name}=2"]
            values += {"cursor": ["x", "a:b", "%C3%A9:%C3%A9"], "after": ["-1", "1e999"]}.get(
                name, []
            )
            values += ["0", "9" * 30] if name == "limit" else []
            for value in values:
                answer = sender(operation).request(method, f"{path}?{name}={value}")
                forged = name == "ticket" and "%" not in value
                kind = (401, "not_authenticated") if forged else (400, "invalid_request")
                assert name in refused(answer, *kind)["detail"], (path, value)


def test_an_after_beyond_the_log_gives_an_empty_page(game, ann):
    assert ok(ann.get(f"{game.path}/events?after={10**100}"))["results"] == []


def test_a_cursor_belongs_to_its_own_list(game, ann):
    Game(ann)
    cursor = ok(ann.get("/me/games?limit=1"))["next"].partition("?")[2]
    assert "cursor" in refused(ann.get(f"/tokens?{cursor}"), 400, "invalid_request")["errors"]


def test_a_malformed_id_is_an_unknown_one(game, ann, unchanged):
    for name in ("game_id", "token_id"):
        for method, path, operation in operations(game, **{name: ["x", "%ff", "9" * 5000]}):
            refused(ann.request(method, path, operation.example), 404, "not_found")
        for method, path, _ in operations(game, **{name: ["%00"]}):
            assert "NUL" in refused(ann.request(method, path), 400, "invalid_request")["detail"]


def test_a_seat_that_cannot_exist_is_not_found(ann, bo):
    game = Game(ann, bo, max_seats=3)
    for seat in (2, -1, 2**63, "9" * 5000, "one"):
        refused(ann.delete(f"{game.path}/seats/{seat}"), 404, "not_found")
    assert len(game.view()["seats"]) == 2


def test_a_wrong_method_gets_the_right_ones(game, ann, unchanged):
    for route in (route for route in routes() if route.in_api):
        path = route.paths(parameters_for(game))[0].removeprefix(PREFIX)
        for method in {"GET", "TRACE", "BREW", *WRITES} - set(route.methods):
            answer = ann.request(method, path)
            refused(answer, 405, "method_not_allowed")
            assert set(route.methods) <= set(answer.headers["Allow"].split(", "))


def test_a_trailing_slash_gives_the_same_answer(game, ann):
    for method, path, _ in operations(game):
        plain, slashed = (ann.request(method, path + end, {"a": 1}) for end in ("", "/"))
        assert (plain.status_code, plain.content) == (slashed.status_code, slashed.content)


def test_the_api_neither_reads_nor_sets_a_cookie(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("su", is_staff=True))
    client.cookies["csrftoken"] = "malformed"
    answer = client.get(f"{PREFIX}/me")
    refused(answer, 401, "not_authenticated")
    assert not answer.cookies
    assert "Cookie" not in answer["Vary"]


def test_a_malformed_header_is_refused_by_name(game, ann, unchanged):
    for name, value, status, code, cause in [
        ("Authorization", "Basic abc", 401, "not_authenticated", "Bearer"),
        ("Authorization", "Bearer", 401, "not_authenticated", "Bearer"),
        ("Authorization", "Bearer \xff\0", 401, "not_authenticated", "token"),
        ("Idempotency-Key", "k" * 256, 400, "invalid_request", "Idempotency-Key"),
        ("Host", "not a host", 400, "invalid_request", "Host"),
    ]:
        assert cause in refused(ann.post("/games", headers={name: value}), status, code)["detail"]


def test_a_malformed_admin_address_is_no_server_error(game, client, django_user_model):
    client.force_login(
        django_user_model.objects.create_user("su", is_staff=True, is_superuser=True)
    )
    for page in ("games/game", "games/bid", "players/player"):
        for tail in ("x/change/", f"{10**30}/change/", "?o=99.x", f"?p={10**30}", "?is_staff=x"):
            assert client.get(f"/admin/{page}/{tail}").status_code < 500


TEXT = "Déjà vu, 5 €"
BODIES = {JSON: f'{{"text": "{TEXT}"}}', FORM: f"text={TEXT}", MULTIPART: multipart(text=TEXT)}
WRONG_LABELS = ("nonsense", "rot13", "base64", "idna", "undefined", "utf-16", "us-ascii", '""')


def as_served(body, kind):
    """The request as the server makes it. The test client has a way of its own."""
    scope = {"method": "POST", "scheme": "http", "path": "/", "query_string": b"q=%C3%A9"}
    headers = [(b"content-type", kind.encode())]
    return WSGIRequest(bridge.environ_of(scope | {"headers": headers}, body))


@pytest.mark.parametrize("kind", BODIES)
def test_utf_8_is_read_whatever_its_label(kind):
    for encoding, label in [
        *(("utf-8", label) for label in ("utf-8", "iso-8859-1", *WRONG_LABELS)),
        ("utf-8-sig", "utf-8"),
    ]:
        request = as_served(BODIES[kind].encode(encoding), f"{kind}; charset={label}")
        assert read_body(request) == {"text": TEXT}, (encoding, label)


@pytest.mark.parametrize("kind", BODIES)
def test_text_in_another_encoding_is_refused_and_never_misread(kind):
    for label in ("utf-8", "windows-1252", *WRONG_LABELS):
        with pytest.raises(Problem, match="not valid UTF-8"):
            read_body(as_served(BODIES[kind].encode("cp1252"), f"{kind}; charset={label}"))


@pytest.mark.parametrize("kind", [FORM, MULTIPART])
def test_no_label_changes_how_a_query_or_a_pages_form_is_read(kind):
    for label in ("iso-8859-1", *WRONG_LABELS):
        request = as_served(BODIES[kind].encode(), f"{kind}; charset={label}")
        assert (request.GET["q"], request.POST["text"]) == ("é", TEXT), label
