"""A server's address, and paths under it."""

from urllib.parse import quote

import httpx

API = "/api/v1"
DEFAULT_SERVER = "http://127.0.0.1:8000"


def server_address(text: str) -> str:
    """Return one spelling of a server's address, however it was typed or pasted."""
    text = text.strip()
    try:
        url = httpx.URL(text if "://" in text else f"http://{text}")
        usable = url.scheme in ("http", "https") and url.host and (url.port or 0) in range(65536)
        url.raw_host.decode().encode("idna")
    except (httpx.InvalidURL, UnicodeError):
        usable = False
    if not usable or any(character.isspace() for character in text):
        raise ValueError(f"{text!r} is not an address like {DEFAULT_SERVER}")
    return f"{url.scheme}://{url.netloc.decode()}{url.path.rstrip('/').removesuffix(API)}"


def is_loopback(server: str) -> bool:
    return httpx.URL(server).host in ("127.0.0.1", "localhost", "::1")


def path(*parts: str | int) -> str:
    """Join the parts, each escaped so that an id typed by a stranger cannot name another route."""
    for part in parts:
        if not isinstance(part, str | int):
            raise TypeError(f"An id is text, such as game.id, and not a {type(part).__name__}.")
        if part in ("", ".", ".."):
            raise ValueError(f"{part!r} is not an id.")
    return "/".join([API, *(quote(str(part), safe="") for part in parts)])
