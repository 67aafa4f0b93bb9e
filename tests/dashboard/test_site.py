"""What administrators set for their site, and where players then meet it."""

import re
from datetime import timedelta

import pytest
from django.core import mail
from django.db import OperationalError
from django.test import Client

from liarsdice_server import database_size
from liarsdice_server.models import Site, SizeReading
from players.models import AuditEntry, SignUpLink
from tests.support.admin_forms import action_path
from tests.support.admin_rows import failed_delivery
from tests.support.clients import PASSWORD, Player, ok, refused
from tests.support.mail import send_due
from tests.support.operators import operator

MARKUP, AS_TEXT = "<i>Dé</i>", "&lt;i&gt;Dé&lt;/i&gt;"


@pytest.fixture
def admin(db):
    return operator("administrator")


def act(admin, action, subject=None, status=302, **fields):
    answer = admin.post(action_path(action, subject), {"reason": "A test", **fields})
    assert answer.status_code == status, answer.text
    return answer


def test_an_administrator_makes_a_link_sees_its_uses_and_revokes_it(admin, anyone, settings):
    settings.REGISTRATION = "invite"
    fields = {"label": MARKUP, "max_uses": "3", "days": "7"}
    act(operator("moderator"), "make_link", status=403, **fields)
    act(admin, "make_link", status=400, **fields | {"max_uses": "0"})
    code = re.search(r"invitation=(\w+)", act(admin, "make_link", status=200, **fields).text)[1]
    body = {"password": PASSWORD, "invitation": code}
    ok(anyone.post("/players", body | {"username": "dee"}), 201)
    listed = admin.get("/admin/players/signuplink/").text
    assert "1 of 3" in listed and AS_TEXT in listed and code not in listed
    act(admin, "revoke_link", SignUpLink.objects.get().id)
    refused(anyone.post("/players", body | {"username": "eve"}), 403, "forbidden")
    assert "/account/password?" in act(admin, "add_player", status=200, username="eve").text
    assert AuditEntry.objects.filter(actor=admin.account).count() == 3


def test_the_name_and_contact_reach_pages_refusals_and_mail(admin, anyone, settings):
    settings.CONTACT, settings.SENDS_MAIL = "variable@example.org", True
    assert ok(anyone.get("/site"))["contact"] == "variable@example.org"
    act(admin, "describe_site", status=400, contact="javascript:alert(1)")
    act(admin, "describe_site", name=f" {MARKUP},\r\n Club", contact="help@example.org")
    name = f"{MARKUP}, Club"
    for path in ("/", "/offline", "/account/sign-in", "/privacy", "/terms"):
        page = Client().get(path).text
        assert re.search(f"<title>.*{AS_TEXT}, Club</title>", page) and MARKUP not in page
    assert Client().get("/manifest.webmanifest").json()["name"] == name
    Player.registered(email="dee@example.org")
    send_due()
    [sent] = mail.outbox
    assert sent.subject == f"Confirm your address for {name}" and name in sent.body
    assert "Liar" not in sent.message()["From"]
    settings.REGISTRATION = "closed"
    assert "help@example.org" in refused(anyone.post("/guests"), 403, "forbidden")["detail"]


def test_a_notice_shows_until_it_ends(admin, anyone, clock):
    def post(hours, status=302):
        ends = f"{clock.now() + timedelta(hours=hours):%Y-%m-%dT%H:%M}"
        act(admin, "post_notice", status=status, notice=MARKUP, notice_ends_at=ends)

    post(-1, status=400)
    post(1)
    assert ok(anyone.get("/site"))["notice"]["text"] == MARKUP
    assert AS_TEXT in Client().get("/account/sign-in").text
    clock.skip(hours=1)
    assert ok(anyone.get("/site"))["notice"] is None
    post(1)
    act(admin, "end_notice")
    assert ok(anyone.get("/site"))["notice"] is None


def test_own_pages_stay_text_and_the_shipped_one_follows_the_settings(admin, settings, tmp_path):
    page = Client().get("/privacy").text
    assert "Your table talk." in page and "daily backup" not in page
    settings.TALK_DAYS, settings.AUDIT_DAYS = 45, 400
    settings.BACKUP_DIR, settings.BACKUP_KEEP = tmp_path, 9
    act(admin, "write_privacy", privacy=MARKUP, shipped_privacy="on")
    page = Client().get("/privacy").text
    for words in (AS_TEXT, "Table talk: 45 days", "why: 400 days", "last 9 daily backups"):
        assert words in page
    assert "Your table talk." not in page
    assert "45 días" in Client().get("/privacy", headers={"Accept-Language": "es"}).text
    act(admin, "write_privacy", privacy=MARKUP)
    assert "45 days" not in Client().get("/privacy").text
    act(admin, "write_terms", terms=f"{MARKUP} {{{{ site }}}}\r\n\r\nBe kind")
    assert f"<p>{AS_TEXT} {{{{ site }}}}</p>\n\n<p>Be kind</p>" in Client().get("/terms").text
    assert "Be kind" in admin.get(action_path("write_terms", None)).text


def test_robots_are_kept_out_and_security_txt_needs_a_contact(db, settings):
    assert "Disallow: /api/\n" in Client().get("/robots.txt").text
    assert Client().get("/.well-known/security.txt").status_code == 404
    settings.CONTACT = "help@example.org"
    answer = Client().get("/.well-known/security.txt")
    assert answer["Content-Type"] == "text/plain; charset=utf-8"
    assert re.fullmatch(r"Contact: mailto:help@example.org\nExpires: \S+T00:00:00Z\n", answer.text)


def test_the_app_is_served_while_the_database_is_away(monkeypatch):
    def fail():
        raise OperationalError

    monkeypatch.setattr(Site, "current", fail)
    assert Client().get("/").status_code == 200


@pytest.mark.sqlite
def test_the_overview_gives_the_databases_size_and_growth(admin, clock):
    database_size.record()
    database_size.record()
    first = SizeReading.objects.get().size
    assert first > 100_000 and "Known after a day" in admin.get("/admin/").text
    clock.skip(days=2)
    SizeReading.objects.update(size=database_size.measure() + 60 * 2**20)
    database_size.record()
    assert "-30.0\xa0MB a day, over 2 days" in admin.get("/admin/").text


def test_a_failed_delivery_can_be_dismissed(admin, ann):
    delivery = failed_delivery(ann, kind="test")
    assert "failed in the last day" in admin.get("/admin/").text
    act(admin, "dismiss_delivery", delivery.id)
    assert "failed in the last day" not in admin.get("/admin/").text
    assert "No deliveries here" in admin.get("/admin/players/delivery/").text


def test_no_empty_list_offers_to_create_an_item(admin):
    lists = set(re.findall(r'href="(/admin/\w+/\w+/)"', admin.get("/admin/site/").text))
    assert len(lists) >= 10
    for path in lists:
        assert "Create a new" not in admin.get(path, {"q": "nothing"}).text
    assert "No games yet." in admin.get("/admin/games/game/").text
