"""A player reads answers, account pages and mail in their own language."""

import re
from typing import Annotated

import pytest
from django.test import Client
from pydantic import TypeAdapter

from languages.current import speaking
from notices.kinds import all_kinds
from notices.models import Delivery
from players import links
from players.api.name_lists import name_list
from players.models import Player as Account
from tests.support.clients import PASSWORD, Player, ok, refused
from tests.support.oauth import App, browser_of

SPANISH, CHINESE = {"Accept-Language": "es-CL"}, {"Accept-Language": "zh-CN"}


def language_of(page):
    return re.search('<html lang="(.*?)"', page.text)[1]


def test_a_language_is_read_leniently_and_can_be_cleared(ann):
    assert {"code": "es", "name": "Español"} in ok(Player().get("/languages"))["results"]
    assert ok(ann.get("/me"))["language"] is None
    for typed, kept in (("ES", "es"), ("zh_CN", "zh-Hans"), (None, None), (" es-CL ", "es")):
        assert ok(ann.patch("/me", {"language": typed}))["language"] == kept
    [fault] = ok(ann.patch("/me", {"language": "tlh"}), 400)["error_reasons"]["language"]
    assert fault["reason"] == "unknown_language"
    assert "es" in fault["values"]["choices"]
    assert ok(ann.patch("/me", {"time_zone": "Asia/Shanghai"}))["language"] == "es"


def test_a_request_that_names_no_language_of_ours_gets_the_players(ann, cy):
    ok(ann.patch("/me", {"language": "es"}))
    for headers, spoken in (({}, "es"), ({"Accept-Language": "tlh"}, "es"), (CHINESE, "zh-Hans")):
        assert ann.get("/me", headers=headers)["Content-Language"] == spoken
    assert cy.get("/me")["Content-Language"] == "en"


def test_notices_follow_the_last_sign_in_until_the_player_chooses(db):
    fields = {"username": "dee", "password": PASSWORD}
    dee = Player(token=ok(Player().post("/players", fields, headers=SPANISH), 201)["token"])
    ok(Player().post("/tokens", fields), 201)
    assert ok(dee.get("/me"))["notice_language"] == "es"
    Client().post("/account/sign-in", fields, headers=CHINESE)
    assert ok(dee.get("/me"))["notice_language"] == "zh-Hans"
    assert ok(dee.patch("/me", {"language": "en"}))["notice_language"] == "en"


def test_the_switch_is_kept_in_the_browser_and_the_account(ann):
    browser = browser_of(ann)
    assert language_of(browser.get("/account/apps", headers=CHINESE)) == "zh-Hans"
    switched = browser.post("/account/language?next=/account/apps", {"language": "es"})
    assert (switched["Location"], switched.cookies["language"]["path"]) == ("/account/apps", "/")
    assert "Con acceso a tu cuenta" in browser.get("/account/apps", headers=CHINESE).text
    assert language_of(browser_of(ann).get("/account/apps", headers=CHINESE)) == "es"


def test_a_mailed_link_opens_in_its_readers_language(ann):
    ok(ann.patch("/me", {"language": "zh"}))
    link = links.UNSUBSCRIBE.url_for(Account.objects.named(ann.username))
    assert language_of(Client().get(link, headers={"Accept-Language": "en"})) == "zh-Hans"


def test_account_mail_is_worded_when_it_is_sent(ann):
    row = Delivery(player=Account.objects.named(ann.username))
    with speaking("es"):
        words = all_kinds()["password_reset"].words(row)
        assert str(words.title) == "Restablece tu contraseña de Dudo"
    assert words.body.startswith(f"Hola, {ann.username}:")


def test_a_name_in_a_translated_sentence_stays_text(ann, cy):
    page = browser_of(ann).get(App(cy, name="<i>{name}").link(), headers=SPANISH).text
    assert "¿Permitir que <bdi>&lt;i&gt;{name}</bdi> use tu cuenta?" in page


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"username": "x" * 40}, "unfit_username"),
        ({"time_zone": "Mars"}, "unknown_time_zone"),
        ({"quiet_hours": {"from": "1:00", "to": "23:00"}}, "quiet_hours_too_long"),
    ],
)
def test_a_field_error_has_a_reason(ann, change, reason):
    [[fault]] = ok(ann.patch("/me", change), 400)["error_reasons"].values()
    assert fault["reason"] == reason


def test_a_list_of_names_may_be_typed_on_a_chinese_keyboard():
    typed = "小明\uff0c阿花\u3001\uff20\uff41nn\uff1b\u300cbo\u300d\u3002"
    names = TypeAdapter(Annotated[list[str], name_list(9)]).validate_python(typed)
    assert names == ["小明", "阿花", "ann", "bo"]


def test_a_second_new_name_names_its_quota(ann):
    ok(ann.patch("/me", {"username": "annie"}))
    answer = ann.patch("/me", {"username": "annette"})
    refused(answer, 409, "quota_reached")
    assert answer.json()["values"].items() >= {"quota": "renames", "limit": 1}.items()
