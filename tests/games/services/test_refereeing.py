"""What operators do to games and players, as the players then see it."""

from datetime import datetime, timedelta
from uuid import UUID

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from games.models import Report
from games.services import moderation, refereeing
from games.verify.export import verify
from liarsdice_server.problems import Problem
from players.models import AuditEntry, Player
from tests.support.admin_rows import failed_delivery
from tests.support.clients import Game, ok, refused
from tests.support.streams import messages_in


@pytest.fixture
def why(db):
    return {"actor": Player.objects.create_user("referee", is_staff=True), "reason": "Asked to"}


def deadline(game):
    return datetime.fromisoformat(game.view()["turn"]["deadline"])


def test_a_deadline_is_extended_only_for_the_turn_that_was_seen(game, why):
    before, extend = deadline(game), {"game_id": game.id, "by": timedelta(hours=2), **why}
    refereeing.extend_deadline(turn=1, **extend)
    assert deadline(game) - before == timedelta(hours=2)
    assert game.events()[-1]["data"]["reason"] == "operator"
    ok(game.bid(1, 2))
    with pytest.raises(Problem, match="moved on"):
        refereeing.extend_deadline(turn=1, **extend)
    assert [entry.action for entry in AuditEntry.objects.all()] == ["extend_deadline"]


def test_a_refereed_game_still_verifies(ann, bo, cy, why):
    game = Game(ann, bo, cy)
    refereeing.resolve_turn(game_id=game.id, turn=1, **why)
    assert game.view()["round"]["bids"][0]["auto"]
    refereeing.remove_player(game_id=game.id, player_id=UUID(cy.id), **why)
    assert game.events("player_out")[0]["data"] == {"seat": 2, "place": 3, "reason": "removed"}
    refereeing.cancel_game(game_id=game.id, **why)
    export = ok(ann.get(f"{game.path}/export"))
    assert export["status"] == "cancelled"
    verify(export)


def test_a_waiting_table_loses_a_player_or_is_cancelled(ann, bo, why):
    game = Game(ann, bo, max_seats=3)
    refereeing.remove_player(game_id=game.id, player_id=UUID(bo.id), **why)
    refereeing.cancel_game(game_id=game.id, **why)
    assert [event["type"] for event in game.events()[-2:]] == ["player_left", "game_cancelled"]


def test_nobody_acts_on_their_own_game_or_opponent(game, ann, bo):
    why = {"actor": Player.objects.get(id=ann.id), "reason": "I am losing"}
    with pytest.raises(Problem, match="You sit in this game"):
        refereeing.cancel_game(game_id=game.id, **why)
    with pytest.raises(Problem, match="in a game with this player"):
        moderation.suspend(player_id=bo.id, **why)
    assert not AuditEntry.objects.exists()


@pytest.mark.parametrize("sweeps_meanwhile", [True, False])
def test_maintenance_costs_no_player_any_time(game, clock, why, sweeps_meanwhile):
    clock.skip(hours=4)
    refereeing.pause_clocks(**why)
    clock.ahead += timedelta(days=3)
    if sweeps_meanwhile:
        clock.skip(seconds=1)
        assert game.view()["turn"]["deadline"] is None
        assert game.events()[-1]["data"]["reason"] == "maintenance"
    refereeing.resume_clocks(**why)
    clock.skip(seconds=1)
    assert round((deadline(game) - clock.now()) / timedelta(hours=1)) == 20
    assert not game.events("turn_missed")


def test_moves_go_on_during_maintenance(game, why):
    refereeing.pause_clocks(**why)
    assert ok(game.bid(1, 2))["turn"]["deadline"] is None
    with pytest.raises(Problem, match="already"):
        refereeing.pause_clocks(**why)


def test_a_suspended_player_is_locked_out_until_reinstated(ann, why):
    moderation.suspend(player_id=ann.id, **why)
    refused(ann.get("/me"), 403, "suspended")
    moderation.reinstate(player_id=ann.id, **why)
    ok(ann.get("/me"))
    moderation.revoke_tokens(player_id=ann.id, **why)
    refused(ann.get("/me"), 401, "not_authenticated")


@pytest.mark.parametrize("hide", [True, False])
def test_a_reported_message_is_hidden_or_left(game, ann, bo, why, hide):
    message = ok(ann.post(f"{game.path}/messages", {"text": "rude"}), 201)
    ok(bo.post(f"{game.path}/messages/{message['id']}/report"), 204)
    handle = moderation.hide_message if hide else moderation.dismiss_reports
    handle(message_id=message["id"], **why)
    assert Report.objects.get().handled_at
    assert bo.everything(f"{game.path}/messages") == ([] if hide else [message])


def test_handling_a_message_again_is_refused_and_not_audited(game, ann, why):
    message = ok(ann.post(f"{game.path}/messages", {"text": "rude"}), 201)
    moderation.hide_message(message_id=message["id"], **why)
    for handle in (moderation.hide_message, moderation.dismiss_reports):
        with pytest.raises(Problem):
            handle(message_id=message["id"], **why)
    assert AuditEntry.objects.count() == 1


def test_only_those_seated_hear_that_a_message_is_gone(game, ann, bo, cy, clock, why):
    def heard(player):
        stream = messages_in(player.get("/me/stream"))
        return [each.data for each in stream if each.event == "talk_changed"]

    message = ok(ann.post(f"{game.path}/messages", {"text": "rude"}), 201)
    assert heard(bo) == []
    clock.skip(hours=2)
    moderation.hide_message(message_id=message["id"], **why)
    assert (heard(bo), heard(cy)) == ([{"game_id": game.id}], [])


@pytest.mark.parametrize("given_up", [True, False])
def test_a_failing_delivery_is_due_at_once(ann, why, given_up):
    waiting = {"status": "pending", "due_at": timezone.now() + timedelta(hours=2)}
    row = failed_delivery(ann, **({} if given_up else waiting))
    moderation.retry_delivery(delivery_id=row.id, **why)
    row.refresh_from_db()
    assert (row.status, row.lease, row.due_at <= timezone.now()) == ("pending", "none", True)
    with pytest.raises(Problem, match="on its way"):
        moderation.retry_delivery(delivery_id=row.id, **why)


@pytest.mark.parametrize(
    ("active", "changes", "cause"),
    [
        (False, {}, "suspended"),
        (False, {"channel": "email", "webhook": None}, "suspended"),
        (True, {"channel": "email", "webhook": None}, "not confirmed"),
        (True, {"webhook": None}, "webhook was removed"),
    ],
)
def test_a_retry_that_would_be_dropped_is_refused_and_the_row_kept(
    game, ann, why, active, changes, cause
):
    row = failed_delivery(ann, data={"game_id": game.id, "turn": 1}, **changes)
    Player.objects.filter(id=ann.id).update(is_active=active)
    with pytest.raises(Problem, match=cause):
        moderation.retry_delivery(delivery_id=row.id, **why)
    row.refresh_from_db()
    assert (row.status, row.result) == ("failed", "receiver_answered 500")
    assert not AuditEntry.objects.exists()


def test_the_database_refuses_to_change_the_audit_log(ann, why):
    moderation.suspend(player_id=ann.id, **why)
    entries = AuditEntry.objects.all()
    for tamper in (lambda: entries.update(reason="Never mind"), entries.delete):
        with pytest.raises(IntegrityError, match="audit log"), transaction.atomic():
            tamper()
