"""A push service on loopback, with the browsers behind it. It uses none of the server's libraries.

It refuses a message as a real service would (RFC 8030, RFC 8292, and the strictest of Apple's,
Google's and Mozilla's rules), and decrypts it as a browser would (RFC 8291).
The server that sends to it needs LIARSDICE_WEBHOOKS_ALLOW_PRIVATE.
"""

import base64
import json
import os
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

CURVE = ec.SECP256R1()
APPLE = "web.push.apple.com"


def encode(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def decode(text):
    return base64.urlsafe_b64decode(text + "==")


def _derive(secret, *, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


class Push(NamedTuple):
    headers: dict
    # What the service worker would be given.
    data: dict


class Browser:
    """One subscription. The service gives its `answers` in order, and 201 once they run out.

    A pair is a status and its `Retry-After`.
    """

    def __init__(self, origin, server_key, answers=(), clock=time.time):
        self._clock = clock
        self.origin, self.server_key, self.answers = origin, server_key, list(answers)
        self.path = f"/send/{encode(os.urandom(12))}"
        self._key, self._secret = ec.generate_private_key(CURVE), os.urandom(16)
        self._public = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        # Those that were answered with 201, and the number of sound ones, however answered.
        self.pushes, self.attempts = [], 0

    def to_json(self):
        keys = {"p256dh": encode(self._public), "auth": encode(self._secret)}
        return {"endpoint": self.origin + self.path, "expirationTime": None, "keys": keys}

    @property
    def shown(self):
        return [push.data for push in self.pushes]

    @property
    def titles(self):
        return [data["title"] for data in self.shown]

    def receive(self, headers, body):
        self._check_signature(headers["Authorization"])
        assert headers["Content-Encoding"] == "aes128gcm"
        assert headers["TTL"].isdigit() and 0 < int(headers["TTL"]) <= 28 * 86400
        assert headers.get("Urgency", "normal") in ("very-low", "low", "normal", "high")
        assert re.fullmatch(r"[A-Za-z0-9_-]{0,32}", headers.get("Topic", ""))
        assert len(body) <= 4096
        push = Push(dict(headers), json.loads(self._decrypt(body)))
        answer = self.answers.pop(0) if self.answers else 201
        if answer == 201:
            self.pushes.append(push)
        self.attempts += 1
        return answer if isinstance(answer, tuple) else (answer, None)

    def _check_signature(self, authorization):
        token, key = re.fullmatch(r"vapid t=([\w.-]+), ?k=([\w-]+)", authorization).groups()
        assert key == self.server_key, "Signed by another key than the one subscribed with."
        head, claims, signature = token.split(".")
        r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
        ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decode(key)).verify(
            utils.encode_dss_signature(r, s), f"{head}.{claims}".encode(), ec.ECDSA(hashes.SHA256())
        )
        assert json.loads(decode(head))["alg"] == "ES256"
        claims = json.loads(decode(claims))
        assert claims["aud"] == self.origin
        assert 0 < claims["exp"] - self._clock() <= 86400
        assert claims["sub"].startswith(("mailto:", "https://"))
        if APPLE in self.origin:
            assert not re.search(r"localhost|\.local$|\.invalid$", claims["sub"]), "BadJwtToken"

    def _decrypt(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        assert len(sealed) <= int.from_bytes(body[16:20]), "A push is one record."
        shared = self._key.exchange(
            ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender)
        )
        info = b"WebPush: info\0" + self._public + sender
        secret = _derive(shared, salt=self._secret, info=info, length=32)
        key = _derive(secret, salt=salt, info=b"Content-Encoding: aes128gcm\0", length=16)
        nonce = _derive(secret, salt=salt, info=b"Content-Encoding: nonce\0", length=12)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return padded[:-1]


class PushService:
    """Leaving it fails if any message was unsound."""

    def __init__(self, clock=time.time, host="127.0.0.1", tls=None):
        self.browsers, self.faults, self._clock = {}, [], clock
        self._server = ThreadingHTTPServer((host, 0), _Handler)
        self._server.service = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self._scheme, self._host = ("https", "localhost") if tls else ("http", host)

    def browser(self, server_key, *answers, host=None):
        """As `pushManager.subscribe` would make it. The game's server has not yet been told."""
        origin = f"{self._scheme}://{host or self._host}:{self._server.server_port}"
        browser = Browser(origin, server_key, answers, self._clock)
        self.browsers[browser.path] = browser
        return browser

    def subscribe(self, player, *answers, host=None):
        browser = self.browser(player.get("/push-key").json()["public_key"], *answers, host=host)
        response = player.post("/me/push-subscriptions", browser.to_json())
        assert response.status_code == 201, response.content
        browser.id = response.json()["id"]
        return browser

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exc_info):
        self._server.shutdown()
        self._server.server_close()
        assert not self.faults, self.faults


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, length = self.server.service, int(self.headers["Content-Length"])
        body = self.rfile.read(length)
        if len(body) < length:
            return
        try:
            status, retry_after = service.browsers[self.path].receive(self.headers, body)
        except Exception as fault:
            service.faults.append(fault)
            status, retry_after = 400, None
        self.send_response(status)
        self.send_header("Content-Length", "0")
        if retry_after:
            self.send_header("Retry-After", retry_after)
        self.end_headers()

    def log_message(self, *args):
        pass
