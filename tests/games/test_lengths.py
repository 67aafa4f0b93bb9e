"""The number of turns that a table is said to take."""

from math import prod

import pytest

from benchmarks.lengths import mean_turns
from games.engine.rules import as_data, resolve
from tests.support.clients import ok


@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        (2, resolve("classic")),
        (4, resolve("classic")),
        (3, resolve("perudo")),
        (3, resolve("dudo")),
        (3, resolve("boxed")),
        (4, resolve("dahua")),
        (4, resolve("common", dice=2, ones="plain")),
        (5, resolve("classic", dice=4, penalty="difference")),
    ],
)
def test_the_rule_book_foretells_the_turns_of_games_that_it_was_not_fitted_to(anyone, seats, rules):
    chosen = as_data(rules)
    terms = [
        each["turns"]
        for option in ok(anyone.get("/rules"))["options"]
        for each in option["values"]
        if each["value"] == chosen[option["name"]]
    ]
    foretold = prod(term["factor"] * (seats * rules.dice) ** term["power"] for term in terms)
    assert foretold == pytest.approx(mean_turns(seats, rules, games=15, seed=-1), rel=0.2)
