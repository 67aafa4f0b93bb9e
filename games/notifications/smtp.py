"""Hands one message to Django's mail backend, and says how that went."""

import smtplib
import ssl
from contextlib import suppress

from django.core.mail import EmailMessage, get_connection

from games.notifications.attempts import Attempt


def send(message: EmailMessage) -> Attempt:
    connection = get_connection()
    try:
        connection.open()
        connection.send_messages([message])
    except smtplib.SMTPRecipientsRefused as error:
        code = min(code for code, _ in error.recipients.values())
        return Attempt(False, f"The mail server refused the address ({code})", final=code >= 500)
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
            connection.close()
    return Attempt(True, "Sent")
