"""Sending due pushes in the test process."""

import pytest
from django.utils import timezone

from notices.attempts import Outcome
from notices.channels import push
from notices.models import Delivery
from tests.support.held_notices import write_held_notices
from tests.support.push_service import PushService


@pytest.fixture
def push_service(settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    with PushService(clock=lambda: timezone.now().timestamp()) as started:
        yield started


def send_due():
    write_held_notices()
    rows = Delivery.objects.filter(channel="push", due_at__lte=timezone.now())
    for row in rows.order_by("due_at", "id"):
        for message in push.prepare([row]):
            push.record([Outcome(message.rows, message.send().result())])


def pushed(browser, clock, **duration):
    """What reaches the browser once so much time has passed, or by default a moment."""
    before = len(browser.pushes)
    clock.skip(**duration or {"seconds": 0})
    clock.ahead += push.WAIT
    send_due()
    return browser.shown[before:]
