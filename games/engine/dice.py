"""All the chance in a game, derived from its seed so that anyone can check it afterwards."""

import hashlib
import hmac
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice

SEED_BYTES = 32

Hand = tuple[int, ...]


def commitment_to(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def salt_from(entropies: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(entropies).encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Dealer:
    """Knows the secret, and so every hand that the game will ever deal."""

    seed: bytes = field(repr=False)
    salt: str

    def opener(self, seated: int) -> int:
        return next(self._uniform("opener", seated))

    def hand(self, round_number: int, seat: int, dice: int) -> Hand:
        return self._roll(f"{round_number}:{seat}", dice)

    def reroll(self, round_number: int, seat: int, nth: int, dice: int) -> Hand:
        """Return the hidden dice after a seat's nth re-roll of a round, counting from 1."""
        return self._roll(f"{round_number}:{seat}:{nth}", dice)

    def _roll(self, label: str, dice: int) -> Hand:
        return tuple(sorted(1 + roll for roll in islice(self._uniform(label, 6), dice)))

    def _uniform(self, label: str, n: int) -> Iterator[int]:
        # Bytes past the last whole multiple of n would favour the low values.
        ceiling = 256 - 256 % n
        for block in count():
            digest = hmac.digest(self.seed, f"{self.salt}:{label}:{block}".encode(), "sha256")
            yield from (byte % n for byte in digest if byte < ceiling)
