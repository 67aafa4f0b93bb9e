"""The keys of Web Push: the server's own, and those that a browser gives."""

import base64
import re
from functools import lru_cache
from typing import Any

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.db import connections

from notices.models import PushKey

CURVE = ec.SECP256R1()
PUBLIC_KEY_BYTES, SECRET_BYTES = 65, 16


def make_server_key(*, using: str, **signal: Any) -> None:
    """Make the key after a migration. It is a row, so that every process and backup has it."""
    if PushKey._meta.db_table in connections[using].introspection.table_names():
        PushKey.objects.using(using).get_or_create(id=1, defaults={"private_pem": _new_pem()})


def server_key() -> ec.EllipticCurvePrivateKey:
    return _parse(PushKey.objects.get().private_pem)


@lru_cache(maxsize=1)
def _parse(pem: str) -> ec.EllipticCurvePrivateKey:
    key = serialization.load_pem_private_key(pem.encode(), password=None)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    return key


def _new_pem() -> str:
    pem = ec.generate_private_key(CURVE).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return pem.decode()


def public_key() -> str:
    form = serialization.PublicFormat.UncompressedPoint
    return encode(server_key().public_key().public_bytes(serialization.Encoding.X962, form))


def is_public_key(raw: bytes) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(CURVE, raw)
    except ValueError:
        return False
    return len(raw) == PUBLIC_KEY_BYTES


def encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def decode(text: str) -> bytes:
    """Decode either alphabet of base64, padded or not. Anything else gives no bytes."""
    digits = text.rstrip("=")
    if not re.fullmatch(r"[A-Za-z0-9+/_-]+", digits) or len(digits) % 4 == 1:
        return b""
    return base64.urlsafe_b64decode(digits + "==")
