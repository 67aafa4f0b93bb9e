"""Hands one message to Django's mail backend, and says how that went."""

import re
import smtplib
import ssl
import threading
from concurrent.futures import Future
from contextlib import suppress

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from notices.attempts import Attempt

# RFC 5321 gives a server ten minutes to confirm a message. Giving up sooner sends it twice.
PATIENCE_SECONDS = 600
MAILBOX_CODES = (501, 550, 551, 553, 556)
# Statuses about the sender (5.1.7, 5.1.8), the mail system, routing, the protocol or policy.
ABOUT_US = re.compile(rb"\b5\.(1\.[78]|[3-57]\.\d)|relay|authenticat|sender", re.IGNORECASE)


def start(message: EmailMessage) -> Future[Attempt]:
    """On a thread that, unlike an executor's, cannot keep the process from exiting."""
    sending: Future[Attempt] = Future()

    def send() -> None:
        try:
            sending.set_result(_send(message))
        except Exception as error:
            sending.set_exception(error)

    threading.Thread(target=send, name="mail", daemon=True).start()
    return sending


def _send(message: EmailMessage) -> Attempt:
    connection = get_connection()
    try:
        connection.open()
        if link := getattr(connection, "connection", None):
            link.sock.settimeout(PATIENCE_SECONDS)
        connection.send_messages([message])
    except smtplib.SMTPRecipientsRefused as error:
        return _refusal(*min(error.recipients.values()))
    except smtplib.SMTPAuthenticationError:
        return Attempt(False, "The mail server refused the user or password")
    except smtplib.SMTPResponseException as error:
        return Attempt(False, f"The mail server answered {error.smtp_code}")
    except smtplib.SMTPNotSupportedError:
        return Attempt(False, "The mail server does not offer the TLS or sign-in that is set")
    except ssl.SSLError:
        return Attempt(False, "TLS with the mail server failed")
    except OSError:
        return Attempt(False, "The mail server did not answer")
    except ValueError:
        return Attempt(False, "The address cannot be written in mail", final=True)
    finally:
        # Once the server has the message, a failed goodbye must not cause a second copy.
        with suppress(OSError):
            if (link := getattr(connection, "connection", None)) and link.sock:
                link.sock.settimeout(settings.EMAIL_TIMEOUT)
            connection.close()
    return Attempt(True, "Sent")


def _refusal(code: int, text: bytes) -> Attempt:
    """Servers refuse us, and not only a dead address, in answer to the recipient."""
    if code < 500:
        return Attempt(False, f"The mail server put the address off ({code})")
    if code in MAILBOX_CODES and not ABOUT_US.search(text):
        return Attempt(False, f"The mail server refused the address ({code})", final=True)
    return Attempt(False, f"The mail server will not send for us ({code}): check its settings")
