"""Approving a service app in the admin, and seeing whose its players are."""

import pytest
from django.test import Client

from players import models
from players.services import roles
from tests.support.clients import ok, refused
from tests.support.service_apps import ServiceApp

LIST = "/admin/players/serviceapp/"


@pytest.fixture
def operator(db):
    def sign_in(role):
        account = models.Player.objects.create_user(f"the-{role}")
        roles.assign(actor=None, reason="Test", player_id=account.id, role=role)
        browser = Client()
        browser.force_login(account)
        return browser

    return sign_in


def test_an_administrator_approves_and_a_moderator_can_only_withdraw(ann, operator):
    app, why = ServiceApp(ann), {"reason": "Asked by mail"}
    administrator, moderator = operator("administrator"), operator("moderator")
    page, approve = f"{LIST}{app.id}/change/", f"/admin/act/approve_app/{app.id}/"
    assert "Dice Room" in moderator.get(f"{LIST}?approval=not_approved").text
    assert approve not in moderator.get(page).text
    assert moderator.post(approve, why).status_code == 403
    assert approve in administrator.get(page).text
    for _ in range(2):
        administrator.post(approve, why)
    ok(app.sign_in().get("/app/players"))
    assert "Dice Room" not in moderator.get(f"{LIST}?approval=not_approved").text
    moderator.post(f"/admin/act/withdraw_app/{app.id}/", why)
    refused(app.get("/app/players"), 401, "not_authenticated")
    entries = models.AuditEntry.objects.filter(player_id=ann.id).order_by("id")
    assert list(entries.values_list("action", "actor__username")) == [
        ("approve_app", "the-administrator"),
        ("withdraw_app", "the-moderator"),
    ]
    for shown in (page, f"/admin/players/auditentry/?q={app.id}"):
        assert "Withdrew approval of the app" in moderator.get(shown).text


def test_a_member_is_shown_as_the_apps_without_its_external_id(ann, operator):
    app, moderator = ServiceApp.approved(ann), operator("moderator")
    member = app.member("U012AB", username="Deirdre")
    for page in (
        f"/admin/players/player/?q={app.id}",
        f"/admin/players/player/{member.id}/change/",
        f"{LIST}{app.id}/change/",
    ):
        shown = moderator.get(page).text
        assert ("Deirdre" in shown, "Dice Room" in shown, "U012AB" in shown) == (True, True, False)
    moderator.post(f"/admin/act/suspend/{member.id}/", {"reason": "Rude"})
    refused(member.get("/me"), 403, "suspended")
