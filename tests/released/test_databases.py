"""A released database opens whole after today's migrations, and all that it held still works."""

from datetime import timedelta
from operator import itemgetter

import pytest
from django.core import mail
from django.db import IntegrityError, connection
from django.test import Client

from games.models import Event, Game
from games.services import deadlines, outages
from games.verify.export import verify
from notices import courier
from notices.models import Delivery, Webhook
from players.models import AuditEntry
from players.pages import cookies
from tests.support.clients import Player, ok, refused
from tests.support.matches import existing
from tests.support.receivers import Receiver
from tests.support.reviews import assert_adds_up, review_of
from tournaments.models import Tournament
from tournaments.services import sweep as tournaments

pytestmark = pytest.mark.sqlite


def players_of(old):
    return {id: Player(token=token) for id, token in old["tokens"].items()}


def losses(was, now, where=""):
    """Where an answer no longer says what it did. It may have more fields."""
    if isinstance(was, dict) and isinstance(now, dict):
        for name, value in was.items():
            if name in now:
                yield from losses(value, now[name], f"{where}.{name}")
            else:
                yield f"{where}.{name} is gone"
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        for number, pair in enumerate(zip(was, now, strict=True)):
            yield from losses(*pair, f"{where}[{number}]")
    elif was != now:
        yield f"{where} was {was!r} and is {now!r}"


def in_order(body):
    """A data export lists the deliveries of one moment in no set order."""
    if "deliveries" not in body:
        return body
    key = itemgetter("created_at", "channel", "kind", "status")
    return body | {"deliveries": sorted(body["deliveries"], key=key)}


def with_true_deadlines(body):
    """The second release gave a turn's deadline even where time would be called before it."""
    for game in (body, *body.get("results", ())):
        turn = game.get("turn") or game
        if game.get("ends_at") and (turn.get("deadline") or "") > game["ends_at"]:
            turn["deadline"] = game["ends_at"]
            if turn.get("bank_from"):
                turn["bank_from"] = None
    return body


def sweep():
    outages.api_beat()
    deadlines.sweep()


def play_out(path, host, players):
    """Open on the lowest bid, and call whatever stands."""
    view = ok(host.get(path))
    for _ in range(500):
        if view["status"] != "active":
            break
        mover = players.get(view["seats"][view["turn"]["seat"]]["player"]["id"])
        if mover is None:
            sweep()
            view = ok(host.get(path))
        elif view["round"]["bids"]:
            view = ok(mover.post(f"{path}/moves", {"type": "call"}))
        else:
            view = ok(mover.post(f"{path}/moves", {"type": "bid", "quantity": 1, "face": 2}))
    return view


def test_a_changed_answer_is_noticed():
    was = {"seats": [{"dice": 5}], "turn": None}
    assert not list(losses(was, {"seats": [{"dice": 5, "more": 1}], "turn": None, "more": 1}))
    assert len(list(losses(was, {"seats": [{"dice": 4}]}))) == 2
    assert list(losses(was, was | {"seats": []}))


def test_no_row_is_lost(old, also_after_a_move):
    def plain(keys):
        # SQLite keeps UUIDs without dashes, and times without a zone.
        return {
            tuple(str(part).removesuffix("+00:00").replace("-", "") for part in key) for key in keys
        }

    with connection.cursor() as cursor:
        for table, held in old["tables"].items():
            if not held["keys"]:
                continue
            columns = ", ".join(map(connection.ops.quote_name, held["columns"]))
            cursor.execute(f"SELECT {columns} FROM {table}")
            assert plain(held["keys"]) <= plain(cursor.fetchall()), table


def test_each_token_is_told_all_that_the_release_told_it(old, also_after_a_move):
    players, lost = players_of(old), []
    for answer in old["answers"]:
        now = ok(players[answer["player"]].get(answer["path"]), answer["status"])
        lost += losses(in_order(with_true_deadlines(answer["body"])), in_order(now), answer["path"])
    # The first release showed a courier's lease as if it were the result of an attempt.
    lost = [loss for loss in lost if not loss.endswith("was 'Under way' and is None")]
    # `since` is a hash of the answer, which may gain fields.
    lost = [loss for loss in lost if ".since was" not in loss]
    assert not lost, "\n".join(lost)


def test_every_way_of_signing_in_still_works(old):
    refused(Player(token=old["closed_token"]).get("/me"), 401, "not_authenticated")
    username = old["session"]["username"]
    ok(Player().post("/tokens", {"username": username, "password": old["password"]}), 201)

    browser = Client()
    assert browser.get("/account/apps").status_code == 302
    if old["session"]["cookie"].startswith("ldt_"):
        browser.cookies["liarsdice_token"] = old["session"]["cookie"]
        browser.cookies["liarsdice_sign_in"] = cookies.find(old["session"]["cookie"]).token.id
    else:
        # The first release's cookie could outlive a sign-out, so its holder signs in once more.
        browser.cookies["sessionid"] = old["session"]["cookie"]
        assert browser.get("/account/apps").status_code == 302
        browser.post("/account/sign-in", {"username": username, "password": old["password"]})
    assert "Pocket Dice" in browser.get("/account/apps").text

    grant = old["oauth"]
    form = "grant_type=refresh_token&client_id={client_id}&refresh_token={refresh_token}"
    assert ok(Player(token=grant["access_token"]).get("/me"))["id"] == grant["player"]
    fresh = browser.post("/oauth/token", form.format(**grant), "application/x-www-form-urlencoded")
    assert ok(Player(token=ok(fresh)["access_token"]).get("/me"))["id"] == grant["player"]


def test_a_retry_from_before_the_upgrade_is_not_played_again(old):
    retry = old["retry"]
    player = players_of(old)[retry["player"]]
    view = ok(player.post(retry["path"], retry["body"], key=retry["key"]))
    assert len(view["round"]["bids"]) == 1
    refused(player.post(retry["path"], retry["body"], key="another"), 409, "not_your_turn")


def test_the_audit_log_still_cannot_be_changed(old):
    assert AuditEntry.objects.exists()
    for change in ("UPDATE players_auditentry SET reason = ''", "DELETE FROM players_auditentry"):
        with connection.cursor() as cursor, pytest.raises(IntegrityError, match="audit log"):
            cursor.execute(change)


def test_pending_news_goes_out_even_if_a_dead_courier_held_it(old, then, settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    pending = Delivery.objects.filter(id__in=[row["id"] for row in old["pending"]])
    with Receiver() as receiver:
        receiver.secret = old["webhook_secret"]
        Webhook.objects.update(url=receiver.url)
        # Past the leases, and then past each gap that is kept between a player's mails.
        for _ in range(4):
            then.moment += timedelta(minutes=20)
            courier.deliver()
            courier.drain()
    assert not pending.filter(status__in=["pending", "failed"])

    hooks = {row["id"]: row["kind"] for row in old["pending"] if row["channel"] == "webhook"}
    kinds = [message["type"] for message in receiver.messages]
    assert sorted(zip(receiver.ids, kinds, strict=True)) == sorted(hooks.items())
    # The first release kept a lease in the place of the result.
    leased = ("Under way", "Sending", "claimed", "sending")
    held = [row["id"] for row in old["pending"] if row.get("lease", row["result"]) in leased]
    assert {row.status for row in pending.filter(id__in=held)} == {"delivered"}
    assert {message.to[0] for message in mail.outbox} == {
        row.player.email for row in pending.filter(channel="email")
    }


def test_live_games_play_to_the_end_and_their_exports_verify(old):
    players = players_of(old)
    for name, game in old["games"].items():
        path, host = f"/games/{game['id']}", players[game["host"]]
        if game["status"] == "waiting":
            ok(host.post(f"{path}/start"))
        if game["status"] != "cancelled":
            view = play_out(path, host, players)
            assert view["status"] == "finished", name
            assert verify(ok(host.get(f"{path}/export"))).winner == view["winner"], name


def test_a_running_tournament_plays_to_its_end(old):
    players = players_of(old)
    running = Tournament.objects.filter(status="running")
    assert len(running) == ("tournaments" in old)
    for event in running:
        for game in Game.objects.filter(status="active", tournament__id=str(event.id)):
            play_out(f"/games/{game.id}", players[str(event.organiser_id)], players)
        tournaments.advance_now(event.id)
        rows = players[str(event.organiser_id)].everything(f"/tournaments/{event.id}/standings")
        assert sum(row["points"] for row in rows) == 4
    assert not running.all()


def test_released_games_can_be_reviewed(old):
    players, moves = players_of(old), 0
    for game in old["games"].values():
        if game["status"] in ("finished", "cancelled"):
            review = review_of(existing(game["id"], players[game["host"]]))
            assert_adds_up(review)
            moves += len(review["moves"])
    assert moves


def test_a_standing_order_still_calls(old):
    game, players = old["games"]["standing order"], players_of(old)
    path = f"/games/{game['id']}"
    view = ok(players[game["host"]].get(path))
    mover = players[view["seats"][view["turn"]["seat"]]["player"]["id"]]
    view = ok(mover.post(f"{path}/moves", {"type": "bid", "quantity": 4, "face": 5}))
    assert view["round"]["number"] == 2


def test_a_paused_clock_runs_again_when_the_vacation_ends(old, then):
    game = old["games"]["paused"]
    host, path = players_of(old)[game["host"]], f"/games/{game['id']}"
    assert ok(host.get(path))["turn"]["deadline"] is None
    then.moment += timedelta(days=4)
    sweep()
    assert ok(host.get(path))["turn"]["deadline"] is not None


def test_nobody_misses_a_turn_for_the_time_since_the_backup(old, then):
    in_time = Game.objects.filter(status="active", deadline__gt=then.moment + timedelta(seconds=10))
    games = list(in_time.values_list("id", flat=True))
    missed = Event.objects.filter(game__in=games, type="turn_missed")
    missed_before = missed.count()
    then.moment += timedelta(days=40)
    # A worker may well be up before the API.
    for step in (deadlines.sweep, outages.api_beat, deadlines.sweep) * 2:
        step()
        then.moment += timedelta(seconds=0.5)
    going_on = Game.objects.filter(id__in=games, status="active", deadline__gt=then.moment)
    assert games and going_on.count() == len(games)
    assert missed.count() == missed_before
