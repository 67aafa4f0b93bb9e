"""The order of seats at a table that the server arranges."""

import hmac
from collections.abc import Iterable


def seat_order(seed: bytes, player_ids: Iterable[str]) -> list[str]:
    """Return the players in seat order.

    It follows from the seed, so the server cannot try orders until the dice suit it.
    """
    return sorted(player_ids, key=lambda id: hmac.digest(seed, f"seat:{id}".encode(), "sha256"))
