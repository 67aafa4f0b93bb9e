"""A query parameter that a route does not take is answered, and named."""

from tests.support.clients import PREFIX, ok
from tests.support.routes import parameters_for, routes, undone

HEADER = "X-Ignored-Parameters"


def test_a_misspelt_parameter_changes_nothing_but_a_header_that_pages_can_read(ann, game):
    plain, page = ann.get("/me/games?limit=5"), {"Origin": "https://dice.example.com"}
    misspelt = ann.get("/me/games?limit=5&stauts=x&_&stauts=y", headers=page)
    assert ok(misspelt) == ok(plain)
    assert (plain.get(HEADER), misspelt[HEADER]) == (None, "stauts, _")
    assert HEADER in misspelt["Access-Control-Expose-Headers"]


def test_every_route_names_it_whatever_it_answers(game, ann):
    for route in (route for route in routes() if route.in_api):
        path = route.paths(parameters_for(game))[0].removeprefix(PREFIX)
        for method in route.methods:
            with undone():
                assert ann.request(method, f"{path}?nosuch=1")[HEADER] == "nosuch", (method, path)


def test_no_name_can_break_or_swell_the_header(anyone):
    assert anyone.get("/rules?a%0D%0Ab:,%E2%82%AC=1")[HEADER] == "a%0D%0Ab%3A%2C%E2%82%AC"
    crowd = "&".join(f"{number}{'x' * 99}" for number in range(50))
    assert [len(name) for name in anyone.get(f"/rules?{crowd}")[HEADER].split(", ")] == [40] * 10
