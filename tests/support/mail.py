"""Sending due mail in the test process, and reading what was sent."""

import re

from django.core import mail as django_mail
from django.utils import timezone

from notices.attempts import Outcome
from notices.channels import mail
from players.models import Delivery
from tests.support.clients import ok


def due():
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
