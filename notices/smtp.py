"""Hands one message to Django's mail backend, and says how that went."""

import re
import smtplib
import ssl
import threading
from concurrent.futures import Future
from contextlib import suppress
from email.charset import QP, Charset
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils.encoding import force_bytes

from notices.attempts import Attempt

# RFC 5321 gives a server ten minutes to confirm a message. Giving up sooner sends it twice.
PATIENCE_SECONDS = 600
MAILBOX_CODES = (501, 550, 551, 553, 556)
MAILBOX_FULL = 552
# A reply's text may begin with a status (RFC 3463). 5.0.0 and 5.1.0 do not say whose fault it is.
STATUS = re.compile(rb"5\.(?![01]\.0\b)(\d{1,3}\.\d{1,3})\b")
# Addresses and mailboxes, less the sender's address (5.1.7, 5.1.8).
RECIPIENT_STATUS = re.compile(rb"1\.(?![78]$)\d+|2\.\d+")
WORDS_ABOUT_US = re.compile(rb"relay|authenticat|sender", re.IGNORECASE)
# RFC 5322's limit.
LONGEST_LINE = 998


class Message(EmailMessage):
    """Written so that no mail server on the way has reason to change it."""

    def message(self, **options: Any) -> Any:
        if not self.body.isascii():
            # Django would send 8-bit text without asking whether the server takes it (RFC 6152).
            charset = Charset("utf-8")
            charset.body_encoding = QP
            self.encoding = charset
        written = super().message(**options)
        # Python would fold at 78 characters, and `List-Unsubscribe` must stay whole (RFC 2369).
        written.policy = written.policy.clone(max_line_length=LONGEST_LINE)
        return written


def start(message: EmailMessage) -> Future[Attempt]:
    """Send on a daemon thread. An executor's thread would keep the process from exiting."""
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
        return _other_refusal(error)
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
    """Judge a refused recipient. The fault may be the address's, or that of our settings."""
    if code < 500:
        return Attempt(False, f"The mail server put the address off ({code})")
    status = STATUS.match(text)
    if text.startswith(b"5.2.2 ") or (code == MAILBOX_FULL and not status):
        return Attempt(False, f"The mailbox is full ({code})")
    if status:
        dead_address = bool(RECIPIENT_STATUS.fullmatch(status[1]))
    else:
        # The reply may quote the address, which can have any word in it.
        words = b" ".join(word for word in text.split() if b"@" not in word)
        dead_address = code in MAILBOX_CODES and not WORDS_ABOUT_US.search(words)
    if dead_address:
        return Attempt(False, f"The mail server refused the address ({code})", final=True)
    return Attempt(False, f"The mail server will not send for us ({code}): check its settings")


def _other_refusal(error: smtplib.SMTPResponseException) -> Attempt:
    code, text = error.smtp_code, force_bytes(error.smtp_error)
    if isinstance(error, smtplib.SMTPSenderRefused) and code >= 500:
        return Attempt(False, f"The mail server refused the sender ({code}): check its settings")
    # Some servers judge the recipient only once they have the whole message.
    if isinstance(error, smtplib.SMTPDataError) and STATUS.match(text):
        return _refusal(code, text)
    return Attempt(False, f"The mail server answered {code}")
