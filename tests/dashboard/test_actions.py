"""Each action in the admin, for each role, and the buttons that lead to it."""

import re
from datetime import UTC, datetime, timedelta
from functools import partial
from html import unescape

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.contrib.messages import get_messages
from django.core.management import CommandError, call_command
from django.core.management.sql import emit_post_migrate_signal
from django.template import RequestContext, Template
from django.test import Client, RequestFactory

from clubs.models import Club as ClubRow
from clubs.models import ClubReport
from dashboard.actions.catalogue import ACTIONS
from games import models
from games.services.closing import close_account
from games.store.loading import open_maintenance
from liarsdice_server import timekeeping
from liarsdice_server.models import Site
from notices.models import Delivery
from players.models import AuditEntry, SignUpLink
from players.models import Player as Account
from players.models import ServiceApp as AppRow
from players.services import roles
from tests.support.admin_rows import failed_delivery
from tests.support.clients import Game, Player, ok
from tests.support.clubs import Club
from tests.support.operators import operator
from tests.support.races import at_once
from tests.support.service_apps import ServiceApp
from tests.support.tournaments import Event
from tournaments.models import Tournament, TournamentReport

MODERATORS = {
    *("extend_deadline", "resolve_turn", "cancel_game", "remove_player"),
    *("suspend", "reinstate", "revoke_tokens", "reset_name", "hide_message", "dismiss_report"),
    *("cancel_tournament", "reset_tournament_name", "dismiss_tournament_report", "withdraw_app"),
    *("reset_club_name", "dismiss_club_report", "close_club"),
}
ON_THE_SITE = {
    *("make_link", "add_player", "describe_site", "post_notice", "end_notice"),
    *("write_privacy", "write_terms"),
}
ADMINISTRATORS = MODERATORS | {
    *("retry_delivery", "pause_clocks", "resume_clocks", "assign_role", "approve_app"),
    *("recover", "dismiss_delivery", "revoke_link", *ON_THE_SITE),
}
ALLOWED = {
    "none": set(),
    "viewer": set(),
    "moderator": MODERATORS,
    "administrator": ADMINISTRATORS,
}
FORM = {"reason": "Asked to", "turn": 1, "amount": 2, "unit": "hours", "role": "viewer"}
FORM |= {"label": "4B", "max_uses": 1, "days": 1, "username": "dee", "name": "Club"}
FORM |= {"notice": "Hello", "privacy": "Ours", "terms": "Ours"}
FORM |= {"notice_ends_at": f"{datetime.now(UTC) + timedelta(days=2):%Y-%m-%dT%H:%M}"}


@pytest.fixture
def report(game, ann, bo):
    message = ok(ann.post(f"{game.path}/messages", {"text": "<b>rude</b>"}), 201)
    ok(bo.post(f"{game.path}/messages/{message['id']}/report"), 204)
    return models.Report.objects.get()


@pytest.fixture
def cases(game, ann, bo, cy, report, settings):
    """For each action, in an order that works: its subject, and how to tell that it happened."""
    seat = models.Seat.objects.get(player=bo.id)
    other = Game(ann, bo)
    mail, event = failed_delivery(ann), Event(ann, [bo])
    ok(bo.post(f"{event.path}/report"), 204)
    reports = TournamentReport.objects.all()
    app, approved = ServiceApp(ann), ServiceApp.approved(bo)
    test, links = failed_delivery(bo, kind="test"), SignUpLink.objects
    link = links.create(max_uses=1, expires_at=timekeeping.now() + timedelta(days=1))
    settings.REGISTRATION = "invite"
    club = Club(ann, [bo])
    ok(bo.post(f"{club.path}/report"), 204)
    on_club = ClubReport.objects.all()
    return {
        "dismiss_club_report": (on_club.get().id, lambda: on_club.get().handled_at),
        "reset_club_name": (club.id, lambda: ok(bo.get(club.path))["name"] == "Unnamed club"),
        "close_club": (club.id, lambda: bo.get(club.path).status_code == 404),
        "extend_deadline": (game.id, lambda: game.events("deadline_extended")),
        "resolve_turn": (game.id, lambda: game.events("turn_missed")),
        "remove_player": (seat.id, lambda: game.view()["winner"] == 0),
        "cancel_game": (other.id, lambda: other.view()["status"] == "cancelled"),
        "dismiss_tournament_report": (reports.get().id, lambda: reports.get().handled_at),
        "reset_tournament_name": (event.id, lambda: "Friday" not in event.view()["name"]),
        "cancel_tournament": (event.id, lambda: event.view()["status"] == "cancelled"),
        "suspend": (cy.id, lambda: cy.get("/me").status_code == 403),
        "reinstate": (cy.id, lambda: cy.get("/me").status_code == 200),
        "revoke_tokens": (cy.id, lambda: cy.get("/me").status_code == 401),
        "recover": (cy.id, lambda: not Account.objects.get(id=cy.id).has_usable_password()),
        "reset_name": (cy.id, lambda: Account.objects.named("cy") is None),
        "assign_role": (cy.id, lambda: roles.held_by(Account.objects.get(id=cy.id)) == "viewer"),
        "dismiss_report": (report.id, lambda: models.Report.objects.get().handled_at),
        "hide_message": (report.message_id, lambda: not bo.everything(f"{game.path}/messages")),
        "retry_delivery": (mail.id, lambda: Delivery.objects.get(id=mail.id).status == "pending"),
        "approve_app": (app.id, lambda: app.ask_for_token().status_code == 200),
        "withdraw_app": (approved.id, lambda: approved.ask_for_token().status_code != 200),
        "dismiss_delivery": (test.id, lambda: Delivery.objects.get(id=test.id).status == "dropped"),
        "make_link": (None, lambda: links.filter(label="4B").exists()),
        "revoke_link": (link.id, lambda: links.get(id=link.id).revoked_at),
        "add_player": (None, lambda: Account.objects.named("dee")),
        "describe_site": (None, lambda: Site.current().name),
        "post_notice": (None, lambda: Site.current().shown_notice),
        "end_notice": (None, lambda: not Site.current().shown_notice),
        "write_privacy": (None, lambda: Site.current().privacy),
        "write_terms": (None, lambda: Site.current().terms),
        "pause_clocks": (None, lambda: open_maintenance().exists()),
        "resume_clocks": (None, lambda: not open_maintenance().exists()),
    }


def address(action, subject=None):
    return f"/admin/act/{action}/{f'{subject}/' if subject else ''}"


def told(response):
    assert response.status_code == 302
    return str(list(get_messages(response.wsgi_request))[-1])


def act(client, action, subject=None, **fields):
    return told(client.post(address(action, subject), FORM | fields))


def done_by(client):
    entries = AuditEntry.objects.filter(actor=client.account).order_by("id")
    return list(entries.values_list("action", "reason"))


def buttons(client, *subjects):
    request = RequestFactory().get("/admin/")
    request.user = Account.objects.get(id=client.account.id)
    page = Template(
        "{% load operator_actions %}{% for row in rows %}{% action_buttons row %}{% endfor %}"
    ).render(RequestContext(request, {"rows": subjects}))
    return {name: unescape(url) for url, name in re.findall(r'"(/admin/act/(\w+)[^"]*)"', page)}


@pytest.mark.parametrize("role", ALLOWED)
def test_a_role_takes_its_own_actions_and_no_others(cases, role):
    assert set(cases) == {action.name for action in ACTIONS}
    client = operator(role)
    for action, (subject, happened) in cases.items():
        page, before = address(action, subject), bool(happened())
        answers = client.get(page).status_code, client.post(page, FORM).status_code
        if action in ALLOWED[role]:
            done = 200 if action in ("recover", "make_link", "add_player") else 302
            assert (answers, before, bool(happened())) == ((200, done), False, True), action
        else:
            assert answers == ((302, 302) if role == "none" else (403, 403)), action
            assert bool(happened()) == before, action
    assert done_by(client) == [(action, "Asked to") for action in cases if action in ALLOWED[role]]


def filled_in(client, action, subject=None):
    """The form as a browser would send it."""
    form = client.get(address(action, subject)).context["form"]
    return FORM | {"seen": form.initial["seen"]}


def test_a_form_sent_twice_or_by_a_second_operator_takes_effect_once(cases):
    first, second = operator("administrator", "first"), operator("administrator", "second")
    for action, (subject, _) in cases.items():
        form = filled_in(first, action, subject)
        first.post(address(action, subject), form)
        again, late = (act(client, action, subject, **form) for client in (first, second))
        assert re.fullmatch(r"You already .+\. It was not done a second time\.", again), action
        assert late.startswith("Nothing was changed. first already "), action
    assert (done_by(first), done_by(second)) == ([(action, "Asked to") for action in cases], [])


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_forms_that_arrive_together_extend_a_deadline_once(game):
    clients = [operator("moderator", name) for name in ("first", "first", "second")]
    form = filled_in(clients[0], "extend_deadline", game.id)
    said = at_once(*(partial(act, each, "extend_deadline", game.id, **form) for each in clients))
    assert len(game.events("deadline_extended")) == said.count("The deadline is extended.") == 1
    assert sum("already extended the deadline (turn 1, by 2 h)" in each for each in said) == 2
    afresh = filled_in(clients[0], "extend_deadline", game.id)
    assert act(clients[0], "extend_deadline", game.id, **afresh) == "The deadline is extended."


def test_a_seat_freed_twice_is_not_called_missing(ann, bo):
    Game(ann, bo, max_seats=3)
    client, seat = operator("moderator"), models.Seat.objects.get(player=bo.id)
    act(client, "remove_player", seat.id)
    assert act(client, "remove_player", seat.id).startswith("You already removed the player")


def test_a_report_that_a_colleague_has_handled_names_them(report):
    first, second = operator("moderator", "first"), operator("moderator", "second")
    link = buttons(second, report)["dismiss_report"]
    act(first, "hide_message", report.message_id)
    for said in (told(second.get(link)), act(second, "dismiss_report", report.id)):
        assert said.startswith("Nothing was changed. first already hid the message")
    assert done_by(second) == []


def test_an_old_form_does_not_undo_a_colleagues_later_decision(ann):
    first, second = operator("moderator", "first"), operator("moderator", "second")
    form = filled_in(first, "suspend", ann.id)
    act(first, "suspend", ann.id, **form)
    act(second, "reinstate", ann.id)
    assert "second already reinstated" in act(first, "suspend", ann.id, **form)
    ok(ann.get("/me"))


def test_a_report_outlives_its_author_without_their_words(report, game, ann, bo):
    models.Report.objects.update(reason="ann called me rude")
    close_account(player=Account.objects.get(id=ann.id))
    kept = models.Report.objects.get()
    assert (kept.message, kept.reason, str(kept.game_id)) == (None, "", game.id)
    client = operator("moderator")
    for path in ("/admin/games/report/", address("dismiss_report", kept.id)):
        page = unescape(client.get(path).text)
        assert "Erased with its author's account" in page and "rude" not in page
    assert "You sit in this game" in act(operator("moderator", "bo"), "dismiss_report", kept.id)
    assert act(client, "dismiss_report", kept.id) == "The report is dismissed."
    assert "You already dismissed" in act(client, "dismiss_report", kept.id)


def test_nothing_happens_without_a_reason_or_a_csrf_token(cases):
    client, forger = operator("administrator"), Client(enforce_csrf_checks=True)
    forger.force_login(client.account)
    for action, (subject, _) in cases.items():
        page = address(action, subject)
        assert b"Give a reason" in client.post(page, FORM | {"reason": " \n"}).content
        assert forger.post(page, FORM).status_code == 403
    assert done_by(client) == []


def test_even_a_superuser_cannot_act_on_their_own_game(cases, game, bo, report):
    client = operator("superuser", "ann")
    on_games = ("extend_deadline", "resolve_turn", "remove_player", "cancel_game")
    for action in (*on_games, "hide_message", "dismiss_report"):
        assert "you have no seat" in told(client.get(address(action, cases[action][0])))
        assert "You sit in this game" in act(client, action, cases[action][0])
    assert "in a game with this player" in act(client, "suspend", bo.id)
    assert done_by(client) == []
    rows = (
        *models.Game.objects.all(),
        *models.Seat.objects.all(),
        report,
        report.message,
        client.account,
    )
    assert buttons(client, *rows) == {}
    assert set(buttons(client, Account.objects.named("bo"))) == {"assign_role"}


def test_an_action_applies_only_to_the_turn_that_was_seen(game):
    client = operator("moderator")
    link = buttons(client, models.Game.objects.get())["resolve_turn"]
    assert b'name="turn" value="1"' in client.get(link).content
    ok(game.bid(1, 2))
    assert "moved on" in told(client.get(link))
    assert "moved on" in told(client.post(link, FORM))
    assert not game.events("turn_missed")


def test_a_deadline_moves_by_the_amount_given(game):
    def deadline():
        return datetime.fromisoformat(game.view()["turn"]["deadline"])

    before = deadline()
    act(operator("moderator"), "extend_deadline", game.id, amount=" 90 ", unit="minutes")
    assert deadline() - before == timedelta(minutes=90)


def test_bad_input_is_refused_with_its_cause(game):
    client = operator("administrator")
    for fields, cause in (
        ({"amount": 15, "unit": "days"}, "at most 14 days"),
        ({"amount": 10**30}, "less than or equal"),
        ({"amount": 0}, "greater than or equal"),
        ({"unit": "years"}, "valid choice"),
        ({"turn": "x"}, "lost its turn number"),
        ({"reason": "a\0"}, "Null characters"),
        ({"reason": "a" * 1001}, "at most 1000"),
    ):
        response = client.post(address("extend_deadline", game.id), FORM | fields)
        assert (response.status_code, cause in response.text) == (400, True), fields
    for action in ACTIONS:
        for subject in ("x", 10**30, "0" * 32) if action.model else ():
            assert "There is no such" in act(client, action.name, subject)
    assert done_by(client) == []


def test_the_way_back_stays_in_the_admin(db):
    client = operator("administrator")
    for asked, given in (("/admin/games/?q=a", "/admin/games/?q=a"), ("//example.com", "/admin/")):
        page = address("resume_clocks")
        assert client.get(page, {"next": asked}).url == given


def test_a_reported_message_is_shown_as_text(report):
    client = operator("moderator")
    for action, subject in (("hide_message", report.message), ("dismiss_report", report)):
        assert "&lt;b&gt;rude" in client.get(address(action, subject.id)).text


def test_a_message_that_nobody_reported_is_hidden_from_its_games_page(game, ann, bo):
    ok(ann.post(f"{game.path}/messages", {"text": "rude"}), 201)
    client = operator("moderator")
    page = client.get(f"/admin/games/game/{game.id}/change/").text
    [link] = re.findall(r'"(/admin/act/hide_message/[^"]*)"', page)
    assert told(client.post(unescape(link), FORM)) == "The message is hidden."
    assert bo.everything(f"{game.path}/messages") == []


@pytest.mark.parametrize("role", ["viewer", "moderator", "administrator"])
def test_buttons_offer_only_what_is_allowed_and_applies(cases, report, role):
    client = operator(role)
    rows = [
        row
        for kind in (
            ClubRow,
            ClubReport,
            models.Game,
            models.Seat,
            Delivery,
            Tournament,
            TournamentReport,
            AppRow,
            SignUpLink,
        )
        for row in kind.objects.all()
    ]
    shown = buttons(client, *rows, Account.objects.named("cy"), report, report.message, None)
    assert set(shown) == ALLOWED[role] - {"reinstate", "resume_clocks"} - ON_THE_SITE


def test_a_game_that_is_over_has_no_buttons(game):
    game.finish()
    rows = models.Game.objects.get(), *models.Seat.objects.all()
    assert buttons(operator("administrator"), *rows) == {}


def test_buttons_cost_no_query_for_each_row(cases, django_assert_max_num_queries):
    client = operator("administrator")

    def rows():
        yield from models.Seat.objects.select_related("game")
        yield from models.Report.objects.select_related("message")
        for kind in (models.Game, models.Message, Account, Delivery):
            yield from kind.objects.all()

    many = [row for _ in range(5) for row in rows()]
    with django_assert_max_num_queries(9):
        assert buttons(client, *many, None)


def test_a_role_is_never_given_to_oneself_a_guest_or_an_equal(anyone):
    client, equal = operator("administrator"), operator("administrator", "equal")
    root = operator("superuser")
    guest = Player().signed_in(ok(anyone.post("/guests"), 201))
    assert "your own account" in act(client, "assign_role", client.account.id)
    assert "not a guest" in act(client, "assign_role", guest.id)
    for other in (equal, root):
        assert "Only a superuser" in act(client, "assign_role", other.account.id)
    assert done_by(client) == []
    act(root, "assign_role", equal.account.id, role="none")
    assert equal.get("/admin/").status_code == 302


def test_the_command_line_assigns_a_role_and_audits_it(ann):
    call_command("role", "ANN", "Moderator")
    assert Account.objects.named("ann").has_perm("players.referee")
    call_command("role", "ann", "none", reason="Left")
    assert not Account.objects.named("ann").is_staff
    last = AuditEntry.objects.latest("id")
    assert (last.actor, last.detail, last.reason) == (None, "From moderator to none", "Left")
    with pytest.raises(CommandError, match="No player is or was named"):
        call_command("role", "nobody", "viewer")


def test_a_migrate_puts_the_roles_back_in_step(db):
    Group.objects.get(name="viewer").permissions.set(Permission.objects.filter(codename="operate"))
    Group.objects.get(name="moderator").delete()
    emit_post_migrate_signal(0, False, "default")
    for role, powers in roles.POWERS.items():
        held = set(Group.objects.get(name=role).permissions.values_list("codename", flat=True))
        assert {"view_game", "view_player", "view_auditentry"} <= held
        assert {name for name in held if not name.startswith("view_")} == set(powers)


def test_no_page_edits_a_row_or_shows_a_librarys_secrets(db):
    request = RequestFactory().get("/admin/")
    request.user = operator("superuser").account
    assert {models.Game, Account} <= set(admin.site._registry)
    for model, page in admin.site._registry.items():
        assert model._meta.app_label in ("games", "players", "tournaments", "clubs")
        for change in ("add", "change", "delete"):
            assert not getattr(page, f"has_{change}_permission")(request), model


def test_the_audit_log_shows_what_the_command_line_did(ann):
    call_command("role", "ann", "viewer", reason="Covers weekends")
    assert "Covers weekends" in operator("viewer").get("/admin/players/auditentry/").text
