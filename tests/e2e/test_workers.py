"""The work that Celery does, on one shared deployment of two servers, two workers and beat.

Every channel goes over TLS.
"""

from contextlib import ExitStack
from datetime import timedelta
from types import SimpleNamespace

import psycopg
import pytest

from notices.models import Look
from tests.support.clients import Game, Player, ok
from tests.support.databases import MIGRATED
from tests.support.mail import link_in, mail_server_with_tls
from tests.support.processes import CHEAP_PASSWORDS, Deployment
from tests.support.programs import running
from tests.support.push_service import PushService
from tests.support.receivers import HOLD, Receiver
from tests.support.services import Redis
from tests.support.streams import listening
from tests.support.tls import self_signed
from tests.support.tournaments import Event
from tests.support.waiting import wait_until

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")

# In about one game in 200, a master makes a move too rare for a review to count as its own.
NO_RARE_MOVES = """
from games.bots import levels, master
def usual_move(view, rng):
    from games.review.judging import RAREST
    while master.policy(view)[move := master.choose(view, rng)] < RAREST:
        pass
    return move
levels.LEVELS["master"] = usual_move
"""


@pytest.fixture(scope="module")
def shared(postgres_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("workers")
    certificate = folder / "outside.pem"
    tls = self_signed("localhost", certificate)
    with ExitStack() as stack:
        inbox = stack.enter_context(mail_server_with_tls(tls))
        env = {
            "SSL_CERT_FILE": str(certificate),
            "LIARSDICE_SMTP_URL": inbox.url,
            "LIARSDICE_MAIL_WAIT_SECONDS": "3",
            "LIARSDICE_MAIL_GAP_SECONDS": "0",
            "LIARSDICE_WEBHOOKS_ALLOW_PRIVATE": "on",
        }
        database_url = postgres_server.start().create_database(like=MIGRATED)
        redis_url = stack.enter_context(running(Redis())).url
        deployment = stack.enter_context(Deployment(folder / "data", database_url, redis_url, env))
        deployment.prelude = CHEAP_PASSWORDS + NO_RARE_MOVES
        deployment.override("notices.claims.LEASE", timedelta(seconds=8))
        # A reminder is dropped unless it is sent before the deadline, so leave it half the turn.
        deployment.override("games.services.clock.REMINDER_AT", 0.5)
        # A server's address goes into links, and the last to start is the one remembered.
        other_url = deployment.serve().url
        deployment.worker()
        url = deployment.start().url
        yield SimpleNamespace(
            deployment=deployment, url=url, other_url=other_url, inbox=inbox, tls=tls
        )
        assert "Traceback" not in deployment.logs, deployment.logs


def with_confirmed_address(shared, name):
    """Register a player, and return them with a function that lists their later mail."""
    address = f"{name}@example.com"
    player = Player.registered(name, shared.url, email=address)

    def mail():
        return [message for message in shared.inbox if message["To"] == address]

    [confirmation] = wait_until(mail)
    ok(player.post("/email-confirmations", {"token": link_in(confirmation.get_content())}), 204)
    return player, lambda: mail()[1:]


def test_masters_play_a_game_out_and_it_is_reviewed(shared):
    ann = Player.registered(url=shared.url)
    game = Game(ann, max_seats=3, rules={"dice": 2})
    for _ in range(2):
        ok(ann.post(f"{game.path}/bots", {"level": "master"}))
    ok(game.resign(ann))
    wait_until(lambda: ann.get(f"{game.path}/review").status_code == 200)
    review = ok(ann.get(f"{game.path}/review"))
    assert {move["grade"] for move in review["moves"]} == {"best"}


def test_a_tournament_is_told_by_mail_webhook_and_push(shared):
    (ann, mail), zoe = with_confirmed_address(shared, "ann"), Player.registered("Zoë", shared.url)
    only_tournaments = {"turns": False}
    ok(ann.patch("/me", {"mail": only_tournaments, "push": only_tournaments}))

    def told(kind, words):
        wait_until(lambda: kind in [message["type"] for message in receiver.messages])
        wait_until(lambda: any(words in message.get_content() for message in mail()))
        wait_until(lambda: words in phone.titles)

    with Receiver((503, "1"), tls=shared.tls) as receiver, PushService(tls=shared.tls) as push:
        receiver.subscribe(ann, "tournament_invitation", "tournament_round", "tournament_over")
        phone = push.subscribe(ann)
        event = Event(zoe, rounds=1)
        ok(event.order("invitations", {"usernames": ["ann"]}))
        told("tournament_invitation", "Zoë invites you to a tournament")
        for player in (ann, zoe):
            ok(event.join(player))
        [table] = wait_until(event.start().tables)
        told("tournament_round", "Round 1 of Friday night has started")
        ok(table.resign(zoe))
        told("tournament_over", "You won Friday night")
        wait_until(lambda: receiver.deliveries("status") == ["delivered"] * 3)
    assert receiver.deliveries("attempts") == [2, 1, 1]
    assert mail()[-1]["List-Unsubscribe"].startswith(f"<{shared.url}/account/unsubscribe?token=")


def test_two_workers_send_one_reminder_between_them(shared):
    (cy, mail), bo = with_confirmed_address(shared, "cy"), Player.registered("bo", shared.url)
    game = Game(cy, bo, clock={"turn_seconds": 22, "max_missed": 1})
    if game.mover is bo:
        ok(game.bid(1, 2))
    wait_until(lambda: any("is over" in message["Subject"] for message in mail()))
    assert [message["Subject"] for message in mail()] == [
        "Liar's Dice: Your turn against bo",
        "Liar's Dice: Time is running out against bo",
        "Liar's Dice: Your game against bo is over",
    ]


def test_a_player_is_pushed_every_table_but_the_one_they_watch_on_another_server(shared):
    ann, bo = (Player.registered(url=shared.url) for _ in range(2))
    watched, other = Game(ann, bo), Game(ann, bo)
    ok(ann.patch("/me", {"push": {"turns": False, "starts": False}}))

    def settled_pushes():
        rows = ok(ann.get("/me/export"))["deliveries"]
        return [row["status"] for row in rows if row["status"] != "pending"]

    def look_is_reported():
        with psycopg.connect(shared.deployment.database_url) as link:
            return link.execute(
                f"SELECT 1 FROM {Look._meta.db_table} WHERE player_id = %s", [ann.id]
            ).fetchone()

    with PushService(tls=shared.tls) as service:
        phone = service.subscribe(ann)
        with listening(ann, f"{watched.path}/stream", url=shared.other_url) as stream:
            wait_until(look_is_reported)
            ok(watched.resign(bo))
            stream.rest()
        ok(other.resign(bo))
        wait_until(lambda: len(settled_pushes()) == 2)
    assert settled_pushes() == ["dropped", "delivered"]
    assert [(data["url"], data["body"]) for data in phone.shown] == [
        (f"/#/games/{other.id}", "You won.")
    ]


def test_a_worker_killed_in_mid_delivery_loses_nothing(shared):
    ann, bo = (Player.registered(url=shared.url) for _ in range(2))
    workers = shared.deployment.running("worker")
    with Receiver(HOLD, tls=shared.tls) as receiver:
        receiver.subscribe(ann, "game_started")
        Game(ann, bo)
        wait_until(lambda: receiver.requests)
        for worker in workers:
            worker.kill()
        workers[0].start()
        wait_until(lambda: receiver.deliveries("status") == ["delivered"])
    assert receiver.ids == receiver.deliveries("id") * 2
    assert receiver.messages[0] == receiver.messages[1]
