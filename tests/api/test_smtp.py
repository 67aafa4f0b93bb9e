"""What becomes of mail that the mail server does not take."""

import pytest
from aiosmtpd.controller import Controller

from players.models import Delivery
from tests.support.clients import Player
from tests.support.mail import send_due
from tests.support.services import free_port


class RefusesOnce:
    def __init__(self, code):
        self.answers = iter([f"{code} No", "250 OK"])

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return next(self.answers)


@pytest.mark.parametrize(("code", "outcome"), [(451, ("delivered", 2)), (550, ("failed", 1))])
def test_a_passing_refusal_is_retried_and_a_lasting_one_is_not(clock, settings, code, outcome):
    server = Controller(RefusesOnce(code), hostname="127.0.0.1", port=free_port())
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.hostname, server.port
    Player.registered(email="ann@example.com")
    server.start()
    try:
        send_due()
        assert str(code) in Delivery.objects.get().result
        clock.skip(seconds=3)
        send_due()
    finally:
        server.stop()
    assert Delivery.objects.values_list("status", "attempts").get() == outcome
