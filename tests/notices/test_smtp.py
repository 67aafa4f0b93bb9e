"""Mail over TLS, and what becomes of mail that the mail server does not take."""

import asyncio
import threading
from contextlib import ExitStack
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink
from aiosmtpd.smtp import AuthResult
from django.core.mail.backends.smtp import EmailBackend

from notices.courier import Courier
from notices.models import Delivery
from tests.support.clients import Game, Player, ok
from tests.support.mail import Inbox, confirm, send_due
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
            handler = Sink() if handler is None else handler
            server = Controller(handler, "127.0.0.1", free_port(), **options)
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
        ("550 5.1.1 User unknown in relay recipient table", "refused the address", ("failed", 1)),
        ("550 <relay@example.com> is unknown", "refused the address", ("failed", 1)),
        ("554 5.2.1 Mailbox disabled, tell the sender", "refused the address", ("failed", 1)),
        ("552 5.2.2 Over quota", "mailbox is full", ("delivered", 2)),
        ("550 5.1.0 Sender address rejected", "check its settings", ("delivered", 2)),
        ("553 5.1.8 Domain not found", "check its settings", ("delivered", 2)),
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


def test_a_dead_address_is_given_up_on_even_if_refused_after_the_message(mail_server, db):
    class RefusesLate:
        async def handle_DATA(self, server, session, envelope):
            return "550 5.1.1 No such user"

    mail_server(RefusesLate())
    Player.registered(email="ann@example.com")
    send_due()
    assert Delivery.objects.get().status == "failed"


@pytest.mark.parametrize(
    ("site", "link", "one_click"),
    [
        ("https://würfel.example", "<https://xn--wrfel-kva.example/", True),
        ("http://dice.example", "<http://dice.example/", False),
    ],
)
def test_a_strict_server_takes_our_mail(ann, clock, mail_server, settings, site, link, one_click):
    confirm(ann)
    mail_server(inbox := Inbox())
    settings.PUBLIC_URL = site
    zoe = Player.registered("Zoë_李")
    ok(Game(ann, zoe).resign(zoe))
    clock.skip(minutes=2)
    send_due()
    [message] = inbox
    assert "Zoë_李" in message["Subject"] and "Zoë_李" in message.get_content()
    assert message["List-Unsubscribe"].startswith(link)
    assert ("List-Unsubscribe-Post" in message) == one_click


def test_with_no_mail_server_no_mail_is_queued_and_what_was_is_dropped(ann, bo, clock, settings):
    confirm(ann)
    ok(Game(ann, bo).resign(bo))
    queued = set(Delivery.objects.filter(status="pending"))
    settings.SENDS_MAIL = False
    ok(Game(ann, bo).resign(bo))
    assert set(Delivery.objects.filter(status="pending")) == queued != set()
    clock.skip(minutes=2)
    assert send_due() == []
    assert not Delivery.objects.filter(status="pending").exists()


class SlowToConfirm:
    def __init__(self):
        self.received, self.confirm = 0, threading.Event()

    async def handle_DATA(self, server, session, envelope):
        self.received += 1
        await asyncio.to_thread(self.confirm.wait, 20)
        return "250 OK"


@pytest.fixture
def patient_greeting(settings, monkeypatch):
    """EMAIL_TIMEOUT holds only once the connection is open, so a short one cannot stop that."""
    usual = EmailBackend.open

    def open_patiently(backend):
        backend.timeout = 30
        if opened := usual(backend):
            backend.connection.sock.settimeout(settings.EMAIL_TIMEOUT)
        return opened

    monkeypatch.setattr(EmailBackend, "open", open_patiently)


@pytest.mark.django_db(transaction=True)
def test_a_server_that_is_slow_to_confirm_gets_the_message_once(
    clock, mail_server, settings, patient_greeting
):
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
