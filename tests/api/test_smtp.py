"""Mail over TLS, and what becomes of mail that the mail server does not take."""

from contextlib import ExitStack

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink
from aiosmtpd.smtp import AuthResult

from players.models import Delivery
from tests.support.clients import Player
from tests.support.mail import send_due
from tests.support.services import free_port
from tests.support.tls import self_signed


class RefusesOnce:
    def __init__(self, code):
        self.answers = iter([f"{code} No", "250 OK"])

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


@pytest.mark.parametrize(("code", "outcome"), [(451, ("delivered", 2)), (550, ("failed", 1))])
def test_a_passing_refusal_is_retried_and_a_lasting_one_is_not(clock, mail_server, code, outcome):
    mail_server(RefusesOnce(code))
    Player.registered(email="ann@example.com")
    send_due()
    assert str(code) in Delivery.objects.get().result
    clock.skip(seconds=3)
    send_due()
    assert Delivery.objects.values_list("status", "attempts").get() == outcome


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
