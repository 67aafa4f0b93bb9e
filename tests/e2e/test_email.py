"""Mail from real processes, to a local SMTP server."""

from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.clients import Game, Player, ok, refused
from tests.support.mail import link_in
from tests.support.services import free_port
from tests.support.tls import self_signed
from tests.support.waiting import wait_until


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def inbox(deployment):
    inbox = Inbox()
    server = Controller(inbox, hostname="127.0.0.1", port=free_port())
    server.start()
    deployment.env["LIARSDICE_SMTP_URL"] = f"smtp://127.0.0.1:{server.port}"
    yield inbox
    server.stop()


def test_a_mail_server_gets_one_reminder_not_two(deployment, inbox):
    deployment.env["LIARSDICE_MAIL_WAIT_SECONDS"] = "3"
    url = deployment.start().url
    if deployment.redis_url:
        deployment.worker()
    ann, bo = Player.registered("ann", url, email="ann@example.com"), Player.registered("bo", url)
    wait_until(lambda: inbox, timeout=30)
    link = link_in(inbox.pop().get_content())
    assert link.startswith(f"{url}/account/confirm?token=")
    ok(ann.post("/email-confirmations", {"token": link}), 204)
    game = Game(ann, bo, clock={"turn_seconds": 12, "max_missed": 1})
    if game.mover is bo:
        ok(game.bid(1, 2))
    wait_until(lambda: len(inbox) >= 3, timeout=60)
    assert [message["Subject"] for message in inbox] == [
        "Liar's Dice: Your turn against bo",
        "Liar's Dice: Time is running out against bo",
        "Liar's Dice: Your game against bo is over",
    ]
    assert inbox[0]["List-Unsubscribe"].strip().startswith(f"<{url}/account/unsubscribe?token=")


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(
    ("scheme", "option"), [("smtp+tls", "tls_context"), ("smtps", "ssl_context")]
)
def test_the_smtp_url_gives_tls_and_a_password(embedded, tmp_path, scheme, option):
    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (b"dice@example.com", b"p@ss/word"), handled=False)

    class SignedInOnly(Inbox):
        async def handle_DATA(self, server, session, envelope):
            sealed = server.transport.get_extra_info("ssl_object") and session.authenticated
            return await super().handle_DATA(server, session, envelope) if sealed else "530 No"

    inbox, path = SignedInOnly(), tmp_path / "mail.pem"
    tls = {option: self_signed("localhost", path), "auth_require_tls": option == "tls_context"}
    server = Controller(inbox, "127.0.0.1", free_port(), authenticator=check, **tls)
    url = f"{scheme}://dice%40example.com:p%40ss%2Fword@localhost:{server.port}"
    embedded.env |= {"LIARSDICE_SMTP_URL": url, "SSL_CERT_FILE": str(path)}
    server.start()
    try:
        Player.registered("ann", embedded.start().url, email="ann@example.com")
        wait_until(lambda: inbox, timeout=30)
    finally:
        server.stop()
    assert inbox[0]["To"] == "ann@example.com"


def test_with_no_mail_server_no_link_is_promised_or_printed(embedded):
    server = embedded.start()
    zoe = Player.registered("Zoë", server.url, email="zoe@example.com")
    refused(zoe.post("/me/email-confirmations"), 403, "forbidden")
    refused(zoe.post("/password-resets", {"username": "Zoë"}), 403, "forbidden")
    server.stop()
    assert "token=" not in server.log
