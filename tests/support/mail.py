"""Sending due mail in the test process, reading what was sent, and a strict mail server."""

import re
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core import mail as django_mail
from django.utils import timezone

from notices.attempts import Outcome
from notices.channels import mail
from notices.models import Delivery
from tests.support.clients import ok
from tests.support.held_notices import write_held_notices
from tests.support.services import free_port


class Inbox(list):
    """A mail server's handler. It takes only mail that keeps to RFC 5322, 6152, 2369 and 8058."""

    async def handle_DATA(self, server, session, envelope):
        written = envelope.content
        assert written.isascii() or "BODY=8BITMIME" in envelope.mail_options
        assert max(map(len, written.splitlines())) <= 998
        message = message_from_bytes(written, policy=policy.default)
        if "List-Unsubscribe" in message:
            assert re.search(rb"\r\nList-Unsubscribe: <http[!-~]+>\r\n", written)
        if "List-Unsubscribe-Post" in message:
            assert message["List-Unsubscribe"].startswith("<https://")
        self.append(message)
        return "250 OK"


@contextmanager
def mail_server_with_tls(tls, scheme="smtp+tls"):
    """Run an Inbox that demands TLS and a password. Its `url` is for LIARSDICE_SMTP_URL."""

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (b"dice@example.com", b"p@ss/word"), handled=False)

    inbox = Inbox()
    demands = {
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        # aiosmtpd does not count a connection as secure if it was encrypted from the start.
        "smtps": {"ssl_context": tls, "auth_require_tls": False},
    }[scheme]
    server = Controller(
        inbox, "127.0.0.1", free_port(), auth_required=True, authenticator=check, **demands
    )
    inbox.url = f"{scheme}://dice%40example.com:p%40ss%2Fword@localhost:{server.port}"
    server.start()
    try:
        yield inbox
    finally:
        server.stop()


def due():
    write_held_notices()
    rows = Delivery.objects.filter(channel="email", due_at__lte=timezone.now())
    return list(rows.order_by("due_at"))


def send_due():
    """The messages that go out now."""
    before = len(django_mail.outbox)
    for row in due():
        for message in mail.prepare([row]):
            mail.record([Outcome(message.rows, message.send().result())])
    return django_mail.outbox[before:]


def link_in(body):
    return re.search(r"http\S+\?token=\S+", body)[0]


def confirm(player):
    ok(player.patch("/me", {"email": f"{player.id}@example.com"}))
    [message] = send_due()
    ok(player.post("/email-confirmations", {"token": link_in(message.body)}), 204)
