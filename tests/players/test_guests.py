"""Guests."""

from tests.support.clients import PASSWORD, Game, Player, ok, refused


def guest(**fields):
    player = Player()
    return player.signed_in(ok(player.post("/guests", fields or None), 201))


def test_a_guest_plays_at_once_and_cannot_be_signed_in_to(ann, anyone):
    visitor = guest()
    assert Game(ann, visitor).finish()["seats"][1]["player"]["kind"] == "guest"
    for password in ("!", PASSWORD):
        attempt = anyone.post("/tokens", {"username": visitor.username, "password": password})
        refused(attempt, 401, "not_authenticated")


def test_a_guest_keeps_the_account_by_adding_a_password_and_a_name(ann, anyone):
    visitor = guest(username="passer-by")
    game = Game(ann, visitor)
    taken = visitor.post("/me/password", {"password": PASSWORD, "username": "Ann"})
    refused(taken, 409, "username_taken")
    assert ok(visitor.get("/me"))["kind"] == "guest"
    ok(visitor.post("/me/password", {"password": PASSWORD, "username": "di"}))
    back = Player().signed_in(
        ok(anyone.post("/tokens", {"username": "di", "password": PASSWORD}), 201)
    )
    assert game.view(back)["seats"][1]["player"] == {
        "id": visitor.id,
        "username": "di",
        "kind": "person",
        "automated": False,
    }
    refused(anyone.post("/guests", {"username": "passer-by"}), 409, "username_taken")


def test_a_person_cannot_be_renamed(ann):
    change = {"password": PASSWORD, "current_password": PASSWORD, "username": "other"}
    assert "username" in refused(ann.post("/me/password", change), 400, "invalid_request")["errors"]


def test_a_guest_closes_the_account_with_no_password(db):
    ok(guest().delete("/me"), 204)


def test_the_operator_can_switch_guests_off(anyone, settings):
    visitor = guest()
    settings.GUESTS = False
    refused(anyone.post("/guests"), 403, "forbidden")
    ok(visitor.get("/me"))
