"""Mail about games is true when it is sent, batched, wanted, and free of secrets."""

import pytest
from django.test import Client
from django.utils import timezone

from games.notices.turns import TurnNotice
from notices.channels import mail
from notices.models import Delivery
from players.models import Player as Account
from tests.support.clients import PASSWORD, Game, Player, ok
from tests.support.mail import confirm, due, link_in, send_due
from tests.support.routes import undone
from tests.support.secrecy import Viewer, overwrite_secrets
from tests.support.service_apps import ServiceApp


@pytest.fixture(autouse=True)
def confirmed(ann, clock):
    confirm(ann)


def on_turn(player, other, **setup):
    game = Game(player, other, **setup)
    if game.mover is other:
        ok(game.bid(1, 2))
    return game


def subjects():
    return [message.subject.removeprefix("Liar's Dice: ") for message in send_due()]


def test_a_program_and_an_apps_player_are_labelled(ann, bo, cy, clock):
    ok(bo.patch("/me", {"automated": True}))
    on_turn(ann, bo)
    clock.skip(minutes=2)
    assert subjects() == ["Your turn against bo (program)"]
    kim = ServiceApp.approved(cy).member("U012AB", username="Kim")
    ok(kim.post(f"{Game(kim).path}/invitations", {"username": "ann"}), 201)
    clock.skip(minutes=20)
    assert subjects() == ["Kim (via Dice Room) invites you to a game"]


def test_a_turn_is_mailed_after_a_wait_and_then_reminded_of_once(ann, bo, clock):
    game = on_turn(ann, bo)
    assert subjects() == []
    clock.skip(minutes=2)
    [message] = send_due()
    assert message.subject == "Liar's Dice: Your turn against bo"
    assert f"/#/games/{game.id}\n" in message.body
    clock.skip(hours=20)
    assert subjects() == ["Time is running out against bo"]
    again = Delivery.objects.get(kind="deadline_near")
    Delivery.objects.create(player=again.player, channel="email", kind=again.kind, data=again.data)
    clock.skip(hours=1)
    assert subjects() == []


@pytest.mark.parametrize(
    "change",
    [
        lambda game, ann: ok(game.bid(3, 3)),
        lambda game, ann: ok(game.resign(game.waiter)),
        lambda game, ann: ok(ann.patch("/me", {"mail": {"turns": False}})),
        lambda game, ann: ok(ann.patch("/me", {"email": None, "current_password": PASSWORD})),
        lambda game, ann: Account.objects.update(is_active=False),
    ],
    ids=["moved", "ended", "turned off", "no address", "suspended"],
)
def test_stale_or_unwanted_mail_is_dropped(ann, bo, clock, change):
    ok(ann.patch("/me", {"mail": {"results": False}}))
    game = on_turn(ann, bo)
    clock.skip(seconds=2)
    change(game, ann)
    clock.skip(minutes=2)
    # An address that is removed is told so, and nothing else.
    assert [subject for subject in subjects() if "account was changed" not in subject] == []
    assert Delivery.objects.get(kind="your_turn").status == "dropped"


def test_two_workers_with_a_row_each_send_one_message_between_them(ann, bo, cy, clock):
    games = [on_turn(ann, bo), on_turn(ann, cy)]
    clock.skip(minutes=2)
    first, second = due()
    assert len(mail.prepare([first])) == 1
    assert mail.prepare([second]) == []
    # The first worker never reports back.
    clock.skip(seconds=31)
    [message] = send_due()
    assert all(game.id in message.body for game in games)


def test_turn_mail_keeps_a_gap_but_a_reminder_does_not(ann, bo, cy, clock):
    game = on_turn(ann, bo)
    clock.skip(minutes=2)
    assert len(subjects()) == 1
    on_turn(ann, cy, clock={"turn_seconds": 300})
    clock.skip(minutes=2)
    assert subjects() == []
    clock.skip(seconds=125)
    assert subjects() == ["Time is running out against cy"]
    ok(game.bid(2, 2))
    ok(game.bid(3, 2))
    ok(ann.patch("/me", {"mail": {"reminders": False}}))
    clock.skip(minutes=3)
    assert subjects() == []
    clock.skip(minutes=8)
    [message] = send_due()
    assert game.id in message.body


@pytest.mark.parametrize("joiner", [None, "ann", "cy"])
def test_an_invitation_is_mailed_only_while_it_can_be_taken_up(ann, bo, cy, joiner):
    game = Game(bo, max_seats=3 if joiner == "ann" else 2)
    data = {"game_id": game.id, "from_player_id": bo.id}
    Delivery.objects.create(
        player_id=ann.id, channel="email", kind="invitation", data=data, due_at=timezone.now()
    )
    if joiner:
        ok(game.join({"ann": ann, "cy": cy}[joiner]))
    assert subjects() == ([] if joiner else ["bo invites you to a game"])


def test_one_click_unsubscribes_and_opening_the_link_does_not(ann, clock, settings):
    settings.PUBLIC_URL = "https://testserver"
    on_turn(ann, Player.registered("Zoë_李"))
    clock.skip(minutes=2)
    [message] = send_due()
    link, wire = link_in(message.body), message.message()
    assert "against Zoë_李.\n" in wire.get_payload(decode=True).decode()
    assert wire["List-Unsubscribe"] == f"<{link}>"
    assert wire["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    provider = Client(enforce_csrf_checks=True)
    assert b"<button>" in provider.get(link).content
    assert all(ok(ann.get("/me"))["mail"].values())
    assert provider.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert not any(ok(ann.get("/me"))["mail"].values())


@pytest.mark.parametrize("leaky", [False, True])
@pytest.mark.parametrize("hours", [1, 20])
def test_no_mail_changes_with_the_secrets(ann, bo, clock, monkeypatch, hours, leaky):
    game = on_turn(ann, bo)
    clock.skip(hours=hours)
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    if leaky:
        monkeypatch.setattr(TurnNotice, "body", lambda kind, row, table: table.game.seed[0])
    worlds = []
    for face, digit in ((1, "0"), (6, "f")):
        with undone():
            overwrite_secrets(game, Viewer(), face=face, digit=digit)
            [message] = send_due()
            worlds.append((message.subject, message.body, message.extra_headers))
    assert (worlds[0] != worlds[1]) == leaky
