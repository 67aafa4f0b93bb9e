"""A new table's setup as text that stays the same from one release to the next.

An Idempotency-Key's receipt holds a hash of it, and must still match after an upgrade.
"""

from collections.abc import Sequence
from dataclasses import fields

from games.engine.rules import Rules
from games.services.tables import Setup
from players import names

# Stored receipts spell out these fields, in this order. Never add to them: any other field is
# written only when it is not at its default, which no older request can have asked for.
_SETUP = ("max_seats", "visibility", "rules", "turn_seconds", "max_missed", "allow_vacation")
_RULES = ("preset", "dice", "ones", "bid_order", "last_die", "exact", "penalty")


def new_game_fields(setup: Setup, *, sit: bool, reserve: Sequence[str]) -> dict[str, object]:
    asked: dict[str, object] = {"setup": setup_text(setup)}
    if reserve or not sit:
        asked |= {"sit": sit, "reserve": sorted(map(names.key_of, reserve))}
    return asked


def setup_text(setup: Setup) -> str:
    return _text("Setup", setup, _SETUP)


def _text(title: str, chosen: Setup | Rules, always: tuple[str, ...]) -> str:
    changed = {f.name for f in fields(chosen) if getattr(chosen, f.name) != f.default}
    parts = []
    for name in (*always, *sorted(changed.difference(always))):
        value = getattr(chosen, name)
        text = _text("Rules", value, _RULES) if isinstance(value, Rules) else repr(value)
        parts.append(f"{name}={text}")
    return f"{title}({', '.join(parts)})"
