"""A table asked for before an upgrade, and again after it, is made once."""

from dataclasses import field, make_dataclass

import pytest

from games.api.fingerprints import setup_text
from games.engine.rules import Rules, resolve
from games.models import Receipt
from games.services.tables import Setup
from tests.games.engine.choices import PLAYABLE
from tests.support.clients import ok

# As release 92c6791 computes them. Never regenerate them.
RELEASED = {
    "bfd4e345-c68d-3710-da3b-4abe89b8b99e": {},
    "7aefeb64-298f-75bd-2d5e-e6d6cb24f8b8": {"visibility": "private", "rules": "perudo"},
    "1017a8b8-cbd5-f5ee-d258-44a7412d0c5a": {
        "max_seats": 4,
        "visibility": "public",
        "rules": {"preset": "common", "dice": 2, "penalty": "difference"},
        "clock": {"turn_seconds": 60, "max_missed": 1},
        "allow_vacation": False,
    },
}


@pytest.mark.parametrize("fingerprint", RELEASED)
def test_a_receipt_written_by_the_release_still_matches(ann, fingerprint):
    first = ok(ann.post("/games", RELEASED[fingerprint], key="k"), 201)
    assert Receipt.objects.update(fingerprint=fingerprint) == 1
    assert ok(ann.post("/games", RELEASED[fingerprint], key="k"), 201)["id"] == first["id"]


def test_a_later_option_counts_only_when_it_is_not_classic():
    later = make_dataclass(
        "Later", [("jokers", int, field(default=0))], bases=(Rules,), frozen=True
    )
    assert setup_text(Setup(rules=later())) == setup_text(Setup())
    assert setup_text(Setup(rules=later(jokers=1))) != setup_text(Setup())


def test_different_rules_are_different_requests():
    assert len({setup_text(Setup(rules=resolve(**mix))) for mix in PLAYABLE}) == len(PLAYABLE)
