"""Mail over TLS, and what becomes of mail that the mail server does not take."""

import asyncio
import threading
from contextlib import ExitStack
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink
from aiosmtpd.smtp import AuthResult

from notices.courier import Courier
from players.models import Delivery
from tests.support.clients import Player
from tests.support.mail import send_due
from tests.support.services import free_port
from tests.support.tls import self_signed
from tests.support.waiting import wait_until


class RefusesOnce:
    def __init__(self, answer):
        self.answers = iter([answer, "250 OK"])

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return next(self.answers)


@pytest.fixture
def mail_server(settings):
    with ExitStack() as stack:

        def start(handler=None, **options):
            server = Controller(handler or Sink(), "127.0.0.1", free_port(), **options)
            settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
            settings.EMAIL_HOST, settings.EMAIL_PORT = "localhost", server.port
            server.start()
            stack.callback(server.stop)

        yield start


@pytest.mark.parametrize(
    ("answer", "cause", "outcome"),
    [
        ("451 Try later", "put the address off", ("delivered", 2)),
        ("550 5.1.1 No such user", "refused the address", ("failed", 1)),
        ("554 Relay access denied", "check its settings", ("delivered", 2)),
        ("550 Relaying is not permitted", "check its settings", ("delivered", 2)),
        ("553 5.7.1 Not your own address", "check its settings", ("delivered", 2)),
        ("530 Authentication required", "check its settings", ("delivered", 2)),
    ],
)
def test_only_a_dead_address_is_given_up_on(clock, mail_server, answer, cause, outcome):
    mail_server(RefusesOnce(answer))
    Player.registered(email="ann@example.com")
    send_due()
    assert cause in Delivery.objects.get().result
    clock.skip(seconds=3)
    send_due()
    assert Delivery.objects.values_list("status", "attempts").get() == outcome


class SlowToConfirm:
    def __init__(self):
        self.received, self.confirm = 0, threading.Event()

    async def handle_DATA(self, server, session, envelope):
        self.received += 1
        await asyncio.to_thread(self.confirm.wait, 20)
        return "250 OK"


@pytest.mark.django_db(transaction=True)
def test_a_server_that_is_slow_to_confirm_gets_the_message_once(clock, mail_server, settings):
    settings.EMAIL_TIMEOUT = 0.5
    mail_server(slow := SlowToConfirm())
    Player.registered(email="ann@example.com")
    first, second = Courier(), Courier()
    first.deliver()
    wait_until(lambda: slow.received)
    for _ in range(2):
        clock.ahead += timedelta(seconds=18)
        wait_until(lambda: Delivery.objects.get().due_at > clock.now() + timedelta(seconds=15))
    second.deliver()
    second.drain()
    slow.confirm.set()
    first.drain()
    assert (slow.received, Delivery.objects.get().status) == (1, "delivered")


def knows_sesame(server, session, envelope, mechanism, given):
    return AuthResult(success=given.password == b"sesame", handled=False)


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(
    ("setting", "option"), [("EMAIL_USE_TLS", "tls_context"), ("EMAIL_USE_SSL", "ssl_context")]
)
def test_mail_over_tls_needs_a_trusted_certificate_and_the_password(
    clock, mail_server, settings, monkeypatch, tmp_path, setting, option
):
    def result():
        clock.skip(minutes=1)
        send_due()
        return Delivery.objects.get().result

    path = tmp_path / "mail.pem"
    tls = {option: self_signed("localhost", path), "auth_require_tls": option == "tls_context"}
    mail_server(authenticator=knows_sesame, **tls)
    setattr(settings, setting, True)
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "dice", "wrong"
    Player.registered(email="ann@example.com")
    assert result() == "TLS with the mail server failed"
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    assert result() == "The mail server refused the user or password"
    settings.EMAIL_HOST_PASSWORD = "sesame"
    assert result() == "Sent"
