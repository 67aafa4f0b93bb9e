"""Making a tournament, and who gets in."""

from datetime import timedelta

import pytest

from notices.models import Delivery
from players.models import Player as Account
from tests.support.clients import ok, refused
from tests.support.tournaments import Event, crowd


def test_a_name_is_all_that_it_takes_and_the_organiser_is_not_entered(ann):
    made = ok(ann.post("/tournaments", {"name": "  Café   cup "}), 201)
    expected = {"name": "Café cup", "format": "swiss", "rounds": 3, "table_size": 4, "advance": 1}
    assert made.items() >= {**expected, "status": "open", "round": 0, "entrants": 0}.items()
    assert (made["visibility"], made["rated"], made["ends_by"]) == ("private", False, None)
    assert made["organiser"]["id"] == ann.id and made["invite_code"]
    assert made["clock"]["game_seconds"] == 20 * 86400


@pytest.mark.parametrize(
    ("plan", "field"),
    [
        ({"name": " "}, "name"),
        ({"name": "x" * 81}, "name"),
        ({"name": "a\x1b[2J"}, "name"),
        ({"format": "league"}, "format"),
        ({"rounds": 0}, "rounds"),
        ({"table_size": 11}, "table_size"),
        ({"format": "knockout", "table_size": 2, "advance": 2}, "advance"),
        ({"max_players": 1001}, "max_players"),
        ({"starts_at": "2001-01-01T00:00:00Z"}, "starts_at"),
        ({"starts_at": "9999-12-31T23:59:59-23:00"}, "starts_at"),
        ({"starts_at": "tomorrow"}, "starts_at"),
        ({"starts_at": 5}, "starts_at"),
        ({"clock": {"game_seconds": 5}}, "clock.game_seconds"),
    ],
)
def test_a_bad_plan_is_refused_by_the_field_at_fault(ann, plan, field):
    answer = ann.post("/tournaments", {"name": "Cup", **plan})
    assert list(refused(answer, 400, "invalid_request")["errors"]) == [field]


def test_a_repeated_request_makes_one_tournament_and_enters_one_bot(ann):
    first, again = (ok(ann.post("/tournaments", {"name": "Cup"}, key="k"), 201) for _ in range(2))
    assert first["id"] == again["id"]
    for _ in range(2):
        assert ok(ann.post(f"/tournaments/{first['id']}/bots", key="b"))["entrants"] == 1


def test_a_private_one_is_hidden_from_all_but_those_with_a_way_in(ann, bo, cy, anyone):
    event = Event(ann, [bo])
    for path in ("", "/standings", "/standings.csv", "/rounds", "/stream"):
        for stranger in (cy, anyone):
            refused(stranger.get(event.path + path), 404, "not_found")
            assert stranger.get(f"{event.path}{path}?invite_code={event.code}").status_code == 200
    refused(cy.post(f"{event.path}/join"), 404, "not_found")
    assert ok(cy.get(f"{event.path}?invite_code={event.code}"))["invite_code"] is None
    public = Event(ann, visibility="public")
    assert [row["id"] for row in anyone.everything("/tournaments")] == [public.id]
    assert [row["id"] for row in bo.everything("/me/tournaments")] == [event.id]
    assert len(ann.everything("/me/tournaments?status=open")) == 2


def test_only_the_organiser_gives_orders(ann, bo, cy):
    event = Event(ann, [bo])
    for action in ("start", "cancel", "bots", "invitations"):
        refused(bo.post(f"{event.path}/{action}"), 403, "forbidden")
        refused(cy.post(f"{event.path}/{action}"), 404, "not_found")
    refused(bo.delete(f"{event.path}/entrants/{bo.id}"), 403, "forbidden")


def test_joining_twice_enters_once_and_a_full_one_takes_no_more(ann, bo, cy):
    event = Event(ann, [ann, bo, bo], max_players=2)
    assert [row["player"]["id"] for row in event.standings()] == [ann.id, bo.id]
    refused(event.join(cy), 409, "tournament_full")
    refused(event.order("bots"), 409, "tournament_full")
    assert ok(bo.post(f"{event.path}/withdraw"))["entrants"] == 1
    assert ok(event.join(cy))["you"]["entered"]


def test_someone_removed_stays_out_until_invited_back(ann, bo):
    event = Event(ann, [bo])
    assert ok(ann.delete(f"{event.path}/entrants/{bo.id}"))["entrants"] == 0
    assert refused(event.join(bo), 403, "forbidden")["removed"]
    assert refused(bo.get(event.path), 404, "not_found")["removed"]
    assert ok(event.order("invitations", {"usernames": "bo"}))["invited"] == ["bo"]
    assert ok(bo.post(f"{event.path}/join"))["entrants"] == 1


def test_a_block_with_the_organiser_keeps_a_player_out_without_saying_why(ann, bo):
    event = Event(ann, visibility="public")
    ok(ann.post("/me/blocks", {"username": "bo"}), 201)
    assert "block" not in refused(event.join(bo), 403, "forbidden")["detail"]
    assert ok(event.order("invitations", {"usernames": ["bo"]}))["refused"] == ["bo"]


@pytest.mark.parametrize(
    "pasted",
    [
        ["bo", "cy", "nobody here"],
        "bo\r\ncy\r\n\r\nnobody here\r\n",
        "\ufeff@bo, @CY ;; bo,nobody here",
        '"bo"\t"cy"\t\t"nobody here"',
        ["@bo @cy", "", None, "\u00a0nobody here\u200b\uff0cBO"],
    ],
)
def test_invitations_take_names_as_they_are_pasted(ann, bo, cy, pasted):
    event = Event(ann)
    sent = ok(event.order("invitations", {"usernames": pasted}))
    assert (sent["invited"], sent["unknown"]) == (["bo", "cy"], ["nobody here"])
    assert ok(bo.get("/me/tournaments"))["results"][0]["you"]["invited"]
    ok(bo.post(f"{event.path}/join"))


def test_a_thousand_names_go_in_one_request_and_no_more(ann):
    event, names = Event(ann), [f"name{number}" for number in range(1001)]
    assert len(ok(event.order("invitations", {"usernames": names[1:]}))["unknown"]) == 1000
    refused(event.order("invitations", {"usernames": names}), 400, "invalid_request")


def test_an_organiser_cannot_pester(ann, bo):
    Account.objects.filter(id=bo.id).update(email="bo@example.org", email_confirmed=True)
    event = Event(ann)
    ok(event.order("invitations", {"usernames": "bo"}))
    assert ok(event.order("invitations", {"usernames": "bo"}))["already"] == ["bo"]
    ok(bo.post(f"{event.path}/withdraw"))
    assert ok(event.order("invitations", {"usernames": "bo"}))["refused"] == ["bo"]
    assert [row["status"] for row in ann.everything(f"{event.path}/invitations")] == ["declined"]
    for _ in range(5):
        ok(Event(ann).order("invitations", {"usernames": "bo"}))
    assert Delivery.objects.filter(kind="tournament_invitation").count() == 3


def test_bots_alone_are_refused_and_any_number_may_join_a_person(ann):
    event = Event(ann)
    for _ in range(12):
        ok(event.order("bots", {"level": "easy"}))
    refused(event.order("start"), 409, "not_enough_players")
    ok(event.join(ann))
    tables = event.start().rounds()[0]["tables"]
    assert sorted(len(table["players"]) for table in tables) == [3, 3, 3, 4]


def test_quotas_bound_what_one_organiser_can_make(ann, limited):
    limited.QUOTAS |= {"tournaments": 2, "tournament_bots": 1}
    first, second = Event(ann), Event(ann)
    refused(ann.post("/tournaments", {"name": "Third"}), 409, "quota_reached")
    ok(first.order("bots"))
    refused(second.order("bots"), 409, "quota_reached")
    ok(first.order("cancel"))
    ok(second.order("bots"))
    Event(ann)


def test_it_starts_at_its_time_and_says_by_when_it_will_be_over(ann, clock):
    at = clock.now() + timedelta(hours=1)
    plan = {"rounds": 2, "clock": {"turn_seconds": 30, "game_seconds": 600}}
    event = Event(ann, crowd(3), starts_at=f" {at:%Y-%m-%d %H:%M:%S}z ", **plan)
    waiting = event.carry_on()
    assert (waiting["status"], waiting["longest_seconds"]) == ("open", 1210)
    assert waiting["ends_by"].startswith(f"{at + timedelta(seconds=1210):%Y-%m-%dT%H:%M:%S}")
    clock.skip(hours=1)
    assert (
        event.carry_on().items() >= {"status": "running", "round": 1, "tables_playing": 1}.items()
    )


def test_with_too_few_at_its_time_it_is_cancelled_and_everyone_is_told(ann, bo, clock):
    Account.objects.update(email="a@example.org", email_confirmed=True)
    event = Event(ann, [bo], starts_at=(clock.now() + timedelta(hours=1)).isoformat())
    refused(event.order("start"), 409, "not_enough_players")
    clock.skip(hours=1)
    assert event.carry_on()["cancelled_because"] == "too_few_entrants"
    told = Delivery.objects.filter(kind="tournament_over").values_list("player", flat=True)
    assert set(map(str, told)) == {ann.id, bo.id}
    refused(event.join(ann), 409, "tournament_not_open")


def test_one_that_nobody_starts_does_not_stay_open_for_ever(ann, bo, cy, clock):
    event = Event(ann, [bo, cy])
    clock.skip(days=91)
    assert event.carry_on()["cancelled_because"] == "expired"


def test_inviting_nobody_and_asking_about_nobody_are_refused(ann):
    nobody = Event(ann).order("invitations", {"usernames": " , "})
    assert "at least one name" in refused(nobody, 400, "invalid_request")["detail"]
    refused(ann.get(f"/players/{'0' * 32}/tournaments"), 404, "not_found")
