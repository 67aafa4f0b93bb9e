"""Where an app may have players sent back to, after RFC 8252."""

from urllib.parse import urlsplit

from oauthlib.uri_validate import is_absolute_uri

from languages.messages import Message, because, t
from players.faults import unfit

LOOPBACK = ("127.0.0.1", "::1", "localhost")


def validate(uri: str) -> None:
    if fault := _fault(uri):
        raise unfit(fault)


def _fault(uri: str) -> Message | None:
    malformed = because(
        "malformed_redirect_uri",
        "Must be a whole URI in ASCII with no #fragment, like https://example.com/back.",
    )
    try:
        parts = urlsplit(uri)
        if parts.port == 0 or not is_absolute_uri(uri):
            return malformed
    except ValueError:
        return malformed
    if "@" in parts.netloc or "*" in parts.netloc:
        return because("redirect_uri_host", "Must name one host, with no user name or wildcard.")
    if parts.scheme == "https":
        return None if parts.hostname else malformed
    if parts.scheme == "http":
        return (
            None
            if parts.hostname in LOOPBACK
            else because("redirect_uri_needs_https", "Use https, except on a loopback address.")
        )
    # No scheme that a browser acts on itself, such as javascript: or file:, has a dot.
    if "." not in parts.scheme or not uri.partition(":")[2].startswith("/"):
        return because(
            "redirect_uri_scheme",
            "Use https, or a scheme named after your domain, like com.example.dice:/back.",
        )
    return None


def destination(uri: str) -> str:
    """Describe where a redirect leads, in words that a player can judge."""
    parts = urlsplit(uri)
    if parts.scheme == "https":
        return parts.netloc
    return t(
        "{place}, on this device", place=parts.netloc if parts.scheme == "http" else parts.scheme
    )
