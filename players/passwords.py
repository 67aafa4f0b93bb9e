"""Which passwords are allowed, how they are hashed, and the limits on guessing."""

import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.contrib.auth.password_validation import validate_password

from liarsdice_server import limits
from players.faults import unfit
from players.names import WRONG_LENGTH

MIN_LENGTH, MAX_LENGTH = 8, 256

_hashing = threading.BoundedSemaphore(2)


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id in 19 MiB, two at a time, so that a rush of sign-ins cannot exhaust memory."""

    time_cost = 2
    memory_cost = 19 * 1024
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with _hashing:
            return super().encode(normalize(password), salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _hashing:
            return super().verify(normalize(password), encoded)


def normalize(password: str) -> str:
    """Normalize a password, since keyboards differ in how they compose an accented letter."""
    return unicodedata.normalize("NFKC", password)


def validate(password: str) -> None:
    """Refuse a new password that is too short, too long, or among the commonest."""
    password = normalize(password)
    if not MIN_LENGTH <= len(password) <= MAX_LENGTH:
        raise unfit(WRONG_LENGTH(least=MIN_LENGTH, most=MAX_LENGTH))
    validate_password(password)


@contextmanager
def guess(*, name_key: str, address: str) -> Iterator[None]:
    """Count an attempt at a password, and give it back unless the block raises.

    Counting first means that parallel guesses cannot slip past the limit. The tight limit is for
    each address, so that a stranger's guesses do not lock the owner out.
    """
    charges = ("wrong_password", f"{name_key}:{address}"), ("wrong_password_anywhere", name_key)
    limits.spend(("sign_in", address), *charges)
    yield
    limits.refund(*charges)
