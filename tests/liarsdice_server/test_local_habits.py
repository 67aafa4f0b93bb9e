"""A number, date or time in a local habit is read as it was meant, or refused with the reason."""

from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from dashboard.actions.forms import ExtensionForm
from games.arena import command as arena
from liarsdice_server.http.field_types import read_whole_number
from liarsdice_server.http.moments import read_moment
from tests.support.clients import ok, refused

JSON, FORM = "application/json", "application/x-www-form-urlencoded"


@pytest.mark.parametrize(
    "typed", ["2000", " 2000.0", "2000.000", "\uff12\uff10\uff10\uff10", "\u0662\u0660\u0660\u0660"]
)
def test_a_number_with_one_meaning_is_read(typed):
    assert read_whole_number(typed) == 2000


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *((typed, "different countries") for typed in ("2.000", "2,000", "\uff12\uff0e000")),
        *((typed, "separators") for typed in ("2 000", "2\u202f000", "2'000", "1,5", "1.000.000")),
        *((typed, "whole number") for typed in ("2\u00b2", "1\u00bd", "2k", "")),
    ],
)
def test_any_other_number_is_refused_with_the_reason(typed, reason):
    with pytest.raises(ValueError, match=reason):
        read_whole_number(typed)


def test_a_dot_before_three_zeros_is_refused_in_a_form_json_and_a_query(ann):
    def post(body, kind):
        return ann.request("POST", "/games", raw=body.encode(), headers={"Content-Type": kind})

    for answer in (
        post("clock.turn_seconds=60.000", FORM),
        post('{"clock": {"turn_seconds": "60.000"}}', JSON),
        ann.get("/games?turn_seconds=60.000"),
    ):
        assert "such as 60000" in refused(answer, 400, "invalid_request")["detail"]


@pytest.mark.parametrize("amount", ["2.000", "1,5"])
def test_the_dashboard_is_sent_a_number_as_typed_and_does_not_guess(amount):
    form = ExtensionForm({"reason": "Asked to", "turn": 1, "amount": amount, "unit": "minutes"})
    assert "digits alone" in form.errors["amount"][0]
    assert 'type="text"' in str(form["amount"])


def test_the_arena_does_not_take_a_decimal_comma_for_thousands(capsys):
    assert arena.main(["--games", "1,5"]) == 2
    assert "plain digits" in capsys.readouterr().err


@pytest.mark.parametrize(
    "typed",
    [
        "2027-03-01 19.30Z",
        "2027.3.1 19.30.00 UTC",
        "2027/03/01, 7:30 p.m. GMT",
        "2027-03-01 20h30 UTC+1",
        "2027-03-02 1 am +05:30",
        "2027-03-02 12:30 AM +05",
        "2027-03-01T14:30\u221205:00",
        "\uff12\uff10\uff12\uff17-03-01 19\uff1a30Z",
    ],
)
def test_a_time_with_one_meaning_is_read(typed):
    assert read_moment(typed, utc_by_default=False) == datetime.fromisoformat("2027-03-01T19:30Z")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("01/02/2027", "year first"),
        ("27-03-01", "year first"),
        ("2027-13-01", "no such date"),
        ("2027-03-01-05:00", "time of day"),
        ("2027-03-01 19:30 pm Z", "no such time"),
        ("2027-03-01 19 00", "colon"),
        *(
            (f"2027-03-01 {time}", "its zone")
            for time in ("19:30", "7:30 pm", "19:30 CST", "19,5Z", "19:30+05.30", "19:30 2027")
        ),
    ],
)
def test_any_other_time_is_refused_with_the_reason(typed, reason):
    with pytest.raises(ValueError, match=reason):
        read_moment(typed, utc_by_default=False)


def test_nothing_is_scheduled_without_a_time_and_a_zone(ann):
    day = (timezone.now() + timedelta(days=3)).date()
    for typed in (f"{day}", f"{day} 19:30"):
        for answer in (
            ann.post("/tournaments", {"name": "Cup", "starts_at": typed}),
            ann.put("/me/vacation", {"until": typed}),
        ):
            assert "its zone" in refused(answer, 400, "invalid_request")["detail"]
    away = ok(ann.put("/me/vacation", {"until": f"{day} 19.30 +01:00"}))
    assert away["away_until"].startswith(f"{day}T18:30:00")
