"""Each answer is in its request's language, and each refusal has a reason and values."""

import asyncio
import re
from contextlib import nullcontext

import httpx
import pytest
from django.test import Client

from languages.current import language
from liarsdice_server import limits, quotas
from liarsdice_server.http.gateway import Gateway
from liarsdice_server.http.waiting import Wait
from liarsdice_server.problems import Problem
from tests.support.clients import ok

SPANISH, CHINESE = {"Accept-Language": "es-CL,en;q=0.5"}, {"Accept-Language": "fr, zh-CN;q=0.8"}
HAN = re.compile("[\u4e00-\u9fff]")


def test_a_refusal_changes_its_words_and_keeps_its_reason(anyone):
    answers = [anyone.get("/nowhere", headers=headers) for headers in ({}, SPANISH, CHINESE)]
    assert [each["Content-Language"] for each in answers] == ["en", "es", "zh-Hans"]
    assert all("Accept-Language" in each["Vary"] for each in answers)
    bodies = [each.json() for each in answers]
    assert {(body["code"], body["reason"]) for body in bodies} == {("not_found", "no_such_route")}
    assert len({body["title"] for body in bodies}) == len({body["detail"] for body in bodies}) == 3


@pytest.mark.parametrize(
    ("path", "body", "field", "reason", "values"),
    [
        ("/games", {"max_seats": 1}, "max_seats", "below_minimum", {"min": 2}),
        ("/games", {"max_seats": "two"}, "max_seats", "not_a_whole_number", {}),
        ("/games", {"rated": []}, "rated", "not_a_boolean", {}),
        ("/games", {"clock": 4}, "clock", "not_an_object", {}),
        ("/players", {}, "username", "required", {}),
        ("/players", {"password": "password123"}, "password", "password_too_common", {}),
        ("/players", {"email": "nobody"}, "email", "not_an_email_address", {}),
    ],
)
def test_a_field_error_is_translated_and_has_a_reason(ann, path, body, field, reason, values):
    problem = ann.request("POST", path, body, headers=CHINESE).json()
    assert problem["error_reasons"][field] == [{"reason": reason, "values": values}]
    assert HAN.search(problem["errors"][field][0])


def test_full_width_digits_are_read_in_bodies_and_queries(ann):
    assert ok(ann.post("/games", {"max_seats": "\uff14"}), 201)["max_seats"] == 4
    assert len(ok(ann.get("/me/games?limit=\uff11"))["results"]) == 1


def test_a_view_has_an_etag_for_each_language_and_a_304_says_which(game):
    player, path = game.players[0], f"/games/{game.id}"
    held = {"If-None-Match": player.get(path, headers=SPANISH)["ETag"]}
    again = player.get(path, headers=SPANISH | held)
    assert (again.status_code, again["Content-Language"]) == (304, "es")
    assert "Accept-Language" in again["Vary"]
    assert player.get(path, headers=CHINESE | held).status_code == 200


def test_a_rate_limit_names_the_one_that_is_full(settings):
    settings.RATE_LIMITS = True
    with pytest.raises(Problem) as refused:
        for _ in range(100):
            limits.spend(("player", "named"), ("vacation", "named"), ("address", "named"))
    assert refused.value.body()["values"] == {
        "limit": "vacation",
        "seconds": refused.value.retry_after,
    }


def test_every_quota_has_its_own_reason(settings):
    reasons = {name: message.reason for name, message in quotas.REFUSALS.items()}
    assert reasons == {name: f"quota_of_{name}" for name in settings.QUOTAS}


@pytest.mark.parametrize(("size", "reason"), [(70_000, "body_too_large"), (0, "server_busy")])
@pytest.mark.parametrize(("path", "code"), [("/api/v1/games", "zh-Hans"), ("/admin/", "en")])
def test_the_gateways_own_refusals_are_translated(settings, size, reason, path, code):
    transport = httpx.ASGITransport(Gateway(background=nullcontext))
    settings.THREADS = settings.QUEUE_LIMIT = 0

    async def ask():
        async with httpx.AsyncClient(transport=transport, headers=CHINESE) as client:
            return await client.post(f"http://testserver{path}", content=b" " * size)

    answer = asyncio.run(ask())
    assert (answer.headers["Content-Language"], answer.json()["reason"]) == (code, reason)
    assert bool(HAN.search(answer.json()["detail"])) == (code != "en")


def test_the_later_parts_of_an_answer_are_written_in_its_language(db, monkeypatch):
    class Parts:
        finished = False

        def read(self):
            self.finished = True
            return language().encode()

    async def ask():
        gateway = Gateway(background=nullcontext)
        respond = gateway._bridge.respond

        async def respond_in_parts(*request):
            answer = await respond(*request)
            answer.wait = Wait((), "anyone", download=Parts(), language="es")
            return answer

        monkeypatch.setattr(gateway._bridge, "respond", respond_in_parts)
        monkeypatch.setattr("liarsdice_server.http.gateway._on_stop_signal", lambda _: None)
        transport = httpx.ASGITransport(gateway)
        async with gateway._running(), httpx.AsyncClient(transport=transport) as client:
            return await client.get("http://testserver/api/v1/nowhere")

    assert asyncio.run(ask()).text.endswith("}es")


def test_the_dashboard_and_the_reference_stay_english(db):
    browser = Client(headers=SPANISH)
    browser.cookies["language"] = "es"
    assert "Log in" in browser.get("/admin/login/").text
    assert "holds a NUL" in browser.get("/admin/login/?a=%00").text
    reference = browser.get("/api/v1/openapi.json")
    assert reference["Content-Language"] == "en" and "Too many requests" in reference.text


def test_a_page_varies_with_the_cookie_that_chooses_its_language(db):
    browser = Client(headers=SPANISH)
    browser.cookies["language"] = "zh-Hans"
    page = browser.get("/")
    assert page["Content-Language"] == "zh-Hans"
    assert {"Accept-Language", "Cookie"} <= set(page["Vary"].split(", "))


def test_the_reasons_are_listed_in_english_with_their_values(anyone):
    listed = {
        each["reason"]: each for each in ok(anyone.get("/reasons", headers=SPANISH))["results"]
    }
    assert listed["too_fast"] == {
        "reason": "too_fast",
        "text": "Slow down, and try again in {seconds} s.",
        "plural": None,
        "values": ["limit", "seconds"],
    }
    assert "{limit} apps" in listed["quota_of_apps"]["plural"]


def test_a_stream_takes_its_language_from_the_query_and_keeps_it(ann):
    answer = ann.get("/me/stream?language=zh-CN", headers=SPANISH)
    assert answer["Content-Language"] == answer.wait.language == "zh-Hans"
    assert "X-Ignored-Parameters" not in answer
