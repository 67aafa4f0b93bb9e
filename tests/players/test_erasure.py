"""Nothing is written for a closed account, whatever was in flight as it closed."""

from functools import partial

import pytest
from django.apps import apps
from django.db import OperationalError

from games.models import Closing, Seat
from games.services import arranging, closing, matchmaking, tables, talk, vacations
from games.services.invitations import invite
from liarsdice_server.problems import Problem
from notices.models import Delivery
from players.models import Player as Account
from players.services import accounts, blocks, tokens
from tests.support.clients import PASSWORD, Game, Player, ok
from tests.support.matches import quick_match
from tests.support.races import at_once
from tests.support.routes import undone
from tests.support.streams import messages_in

pytestmark = pytest.mark.sqlite


def traces(player_id):
    """Every row that names the player, but for their own and their seats in games gone by."""
    found = [
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model is Account and model is not Seat
        if model._base_manager.filter(**{field.name: player_id}).exists()
    ]
    row = Account.objects.get(id=player_id)
    found += ["row"] * bool(
        row.email or row.name_key or row.has_usable_password() or row.away_until
    )
    playing = row.seats.filter(game__ended_at=None, dice_count__gt=0)
    return found + ["seat"] * playing.exists()


def test_a_request_that_was_let_in_before_the_closing_writes_nothing(game, ann, bo, cy, clock):
    table, stale = Game(bo, max_seats=3, visibility="public"), Account.objects.get(id=ann.id)
    ok(ann.delete("/me", {"password": PASSWORD}), 204)
    late = [
        partial(accounts.set_password, password="back from the dead", keep_token=None),
        partial(accounts.update, email="ann@example.com", preferences={}),
        partial(talk.say, game_id=game.id, text="One last thing"),
        partial(matchmaking.queue, pool=matchmaking.Pool(2, "classic", 60)),
        partial(tables.join, game_id=table.id),
        partial(arranging.create, setup=tables.Setup()),
        partial(blocks.block, other=Account.objects.named("cy")),
        partial(vacations.go_away, until=clock.now() + vacations.ROUNDING),
        tokens.issue,
    ]
    for request in late:
        with pytest.raises(Problem, match="has been closed"), undone():
            request(player=stale)
    Delivery.objects.create(player=stale, channel="email", kind="your_turn")
    assert traces(ann.id) == []


def test_nobody_else_can_write_a_row_that_names_it(ann, bo, monkeypatch):
    table, stale = Game(bo), Account.objects.get(id=ann.id)
    ok(ann.delete("/me", {"password": PASSWORD}), 204)
    monkeypatch.setattr(blocks, "other_player", lambda **_: stale)
    with pytest.raises(Problem, match="has been closed"):
        invite(game_id=table.id, player=Account.objects.get(id=bo.id), username="ann")


def test_a_closing_that_is_cut_short_is_finished_later(game, ann, clock, monkeypatch):
    def lose_the_database(player):
        raise OperationalError

    ok(ann.post(f"{game.path}/messages", {"text": "Goodbye"}), 201)
    with monkeypatch.context() as patch:
        patch.setattr(closing, "quit_games", lose_the_database)
        ok(ann.delete("/me", {"password": PASSWORD}), 204)
    assert "seat" in traces(ann.id) and ann.get("/me").status_code == 401
    clock.skip(seconds=6)
    closing.finish_closings()
    assert traces(ann.id) == [] and not Closing.objects.exists()


@pytest.mark.parametrize("ended", [False, True])
def test_an_open_table_hears_that_the_messages_are_gone(game, ann, bo, clock, ended):
    ok(ann.post(f"{game.path}/messages", {"text": "Goodbye"}), 201)
    if ended:
        ok(game.resign(bo))
    clock.skip(hours=2)
    ok(ann.delete("/me", {"password": PASSWORD}), 204)
    heard = messages_in(bo.get("/me/stream"))
    assert [each.data for each in heard if each.event == "talk_changed"] == [{"game_id": game.id}]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_closing_amid_other_requests_leaves_no_trace():
    for number in range(8):
        leaver, other = Player.registered(), Player.registered()
        game, table = quick_match(leaver, other), Game(other, max_seats=3, visibility="public")

        def sender(player):
            return Player(token=player.token).request

        requests = [
            (leaver, "DELETE", "/me", {"password": PASSWORD}),
            (leaver, "PATCH", "/me", {"email": f"leaver{number}@example.com"}),
            (leaver, "PATCH", "/me", {"username": f"renamed{number}"}),
            (leaver, "POST", f"{game.path}/messages", {"text": "Goodbye"}),
            (leaver, "POST", "/matchmaking", {"max_seats": 9}),
            (leaver, "POST", f"{table.path}/join", {}),
            (other, "POST", f"{table.path}/invitations", {"username": leaver.username}),
            (other, "POST", f"{game.path}/moves", {"type": "resign"}),
        ]
        answers = at_once(*(partial(sender(who), *rest) for who, *rest in requests))
        assert answers[0].status_code == 204
        assert max(answer.status_code for answer in answers) < 500
        assert traces(leaver.id) == []
