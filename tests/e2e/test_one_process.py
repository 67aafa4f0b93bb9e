"""The work that `liarsdice serve` does by itself when there is no Redis, on one shared server."""

from datetime import datetime
from types import SimpleNamespace

import pytest

from tests.support.clients import Game, Player, ok
from tests.support.mail import link_in, mail_server_with_tls
from tests.support.processes import Deployment
from tests.support.receivers import HOLD, Receiver
from tests.support.streams import listening
from tests.support.tls import self_signed
from tests.support.tournaments import Event
from tests.support.waiting import wait_until

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("one-process")
    certificate = folder / "mail.pem"
    with mail_server_with_tls(self_signed("localhost", certificate), "smtps") as inbox:
        env = {
            "SSL_CERT_FILE": str(certificate),
            "LIARSDICE_SMTP_URL": inbox.url,
            "LIARSDICE_WEBHOOKS_ALLOW_PRIVATE": "on",
        }
        with Deployment(folder / "data", env=env) as deployment:
            deployment.override("notices.posting.TOTAL_SECONDS", 600)
            yield SimpleNamespace(url=deployment.serve().url, inbox=inbox)
            assert "Traceback" not in deployment.logs, deployment.logs


@pytest.fixture
def players(shared):
    return [Player.registered(url=shared.url) for _ in range(2)]


def test_a_stalled_turn_is_played_by_the_stand_in(players):
    game = Game(*players, clock={"turn_seconds": 2})
    dealt = datetime.fromisoformat(game.events("round_started")[0]["at"])
    missed = wait_until(lambda: game.events("turn_missed"))[0]
    assert (datetime.fromisoformat(missed["at"]) - dealt).total_seconds() >= 2
    stand_in = game.events("bid_placed")[0]["data"]
    assert (stand_in["seat"], stand_in["auto"]) == (missed["data"]["seat"], True)


def test_mail_reaches_a_server_that_speaks_only_tls_and_wants_a_password(shared):
    ann = Player.registered(url=shared.url, email="ann@example.com")
    [message] = wait_until(lambda: list(shared.inbox))
    link = link_in(message.get_content())
    assert message["To"] == "ann@example.com"
    assert link.startswith(f"{shared.url}/account/confirm?token=")
    ok(ann.post("/email-confirmations", {"token": link}), 204)


def test_a_receiver_that_fails_gets_the_same_message_again_with_a_fresh_signature(players):
    with Receiver(500) as flaky:
        flaky.subscribe(players[0], "game_started")
        game = Game(*players)
        wait_until(lambda: flaky.deliveries("status") == ["delivered"])
    assert flaky.ids == flaky.deliveries("id") * 2
    assert [message["data"]["game_id"] for message in flaky.messages] == [game.id] * 2
    assert len({headers["webhook-timestamp"] for headers, _ in flaky.requests}) == 2


def test_a_slow_receiver_delays_no_move_no_timeout_and_no_other_player(players):
    ann, bo = players
    with Receiver(*[HOLD] * 20) as slow, Receiver() as quick:
        slow.subscribe(ann, "game_started")
        quick.subscribe(bo, "game_started")
        for _ in range(12):
            ok(Game(ann, bo).bid(1, 2))
        timed = Game(ann, bo, clock={"turn_seconds": 2})
        wait_until(lambda: len(quick.requests) == 13 and timed.events("turn_missed"))
        # All the while, ann's first message is still waiting for its answer.
        assert len(slow.requests) == 1
        slow.release.set()
        wait_until(lambda: slow.deliveries("status") == ["delivered"] * 13)


def test_a_tournament_is_run_and_streamed(players):
    ann, bo = players
    plan = {"rounds": 2, "rules": {"dice": 1}, "clock": {"turn_seconds": 60}, "break_seconds": 1}
    event = Event(ann, [ann], **plan)
    with listening(ann, f"{event.path}/stream") as stream:
        assert stream.next().data["status"] == "open"
        ok(event.join(bo))
        assert stream.next().data["entrants"] == 2
        event.start()
        for number in (1, 2):
            started = stream.until(lambda data, n=number: data.get("round") == n and "you" in data)
            (table,) = event.tables()
            assert started[-1]["you"]["game_id"] == table.id
            table.finish()
        assert stream.rest()[-1]["status"] == "finished"
    assert ann.get(f"{event.path}/stream", headers={"Last-Event-ID": "over"}).status_code == 204
