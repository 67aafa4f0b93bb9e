"""Every channel over TLS, from a real worker on Postgres and Redis."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.support.clients import Player, ok
from tests.support.mail import link_in, mail_server_with_tls
from tests.support.processes import CHEAP_PASSWORDS
from tests.support.push_service import PushService
from tests.support.receivers import Receiver
from tests.support.tls import self_signed
from tests.support.tournaments import Event
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.postgres, pytest.mark.filterwarnings("ignore:Session.login_data")]


@pytest.fixture
def outside(full, tmp_path):
    """A mail server, a webhook's receiver and a push service, which the deployment trusts."""
    certificate = tmp_path / "outside.pem"
    tls = self_signed("localhost", certificate)
    with ExitStack() as stack:
        inbox = stack.enter_context(mail_server_with_tls(tls))
        full.prelude = CHEAP_PASSWORDS
        full.env |= {
            "SSL_CERT_FILE": str(certificate),
            "LIARSDICE_SMTP_URL": inbox.url,
            "LIARSDICE_MAIL_GAP_SECONDS": "0",
            "LIARSDICE_WEBHOOKS_ALLOW_PRIVATE": "on",
        }
        yield SimpleNamespace(
            inbox=inbox,
            receiver=stack.enter_context(Receiver((503, "1"), tls=tls)),
            push=stack.enter_context(PushService(tls=tls)),
        )


def test_a_tournament_is_told_by_mail_webhook_and_push(full, outside):
    inbox, receiver = outside.inbox, outside.receiver
    url = full.start().url
    ann, zoe = Player.registered("ann", url, email="ann@example.com"), Player.registered("Zoë", url)
    [confirmation] = wait_until(lambda: list(inbox), timeout=60)
    ok(ann.post("/email-confirmations", {"token": link_in(confirmation.get_content())}), 204)
    only_tournaments = {"turns": False}
    ok(ann.patch("/me", {"mail": only_tournaments, "push": only_tournaments}))
    kinds = ["tournament_invitation", "tournament_round", "tournament_over"]
    receiver.subscribe(ann, *kinds)
    phone = outside.push.subscribe(ann)

    def told(kind, words):
        wait_until(lambda: kind in [message["type"] for message in receiver.messages], timeout=60)
        wait_until(lambda: any(words in mail.get_content() for mail in inbox), timeout=60)
        wait_until(lambda: words in phone.titles, timeout=60)

    event = Event(zoe, rounds=1)
    ok(event.order("invitations", {"usernames": ["ann"]}))
    told("tournament_invitation", "Zoë invites you to a tournament")
    for player in (ann, zoe):
        ok(event.join(player))
    [table] = wait_until(event.start().tables, timeout=60)
    told("tournament_round", "Round 1 of Friday night has started")
    ok(table.resign(zoe))
    told("tournament_over", "You won Friday night")

    wait_until(lambda: receiver.deliveries("status") == ["delivered"] * 3, timeout=60)
    assert receiver.deliveries("attempts") == [2, 1, 1]
    assert {mail["To"] for mail in inbox} == {"ann@example.com"}
    assert inbox[-1]["List-Unsubscribe"].startswith(f"<{url}/account/unsubscribe?token=")
