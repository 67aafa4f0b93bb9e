"""Spans in which a clock stands still compose, and quiet hours follow the wall clock."""

from datetime import UTC, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.timing import Stops
from players.quiet_hours import QuietHours

HOUR = timedelta(hours=1)
NIGHT = QuietHours("Europe/Paris", time(23), time(7))
START = datetime(2027, 3, 26, tzinfo=UTC)


def at(text):
    return datetime.fromisoformat(text)


@pytest.mark.parametrize(
    ("start", "hours", "deadline"),
    [
        ("2027-01-10T12:00+01:00", 8, "2027-01-10T20:00+01:00"),
        ("2027-01-10T15:00+01:00", 8, "2027-01-10T23:00+01:00"),
        ("2027-01-10T22:00+01:00", 8, "2027-01-11T14:00+01:00"),
        ("2027-01-11T03:00+01:00", 1, "2027-01-11T08:00+01:00"),
        ("2027-01-10T12:00+01:00", 48, "2027-01-13T12:00+01:00"),
        # The nights on which the clocks go forward, and back.
        ("2027-03-27T22:00+01:00", 2, "2027-03-28T08:00+02:00"),
        ("2027-10-30T22:00+02:00", 2, "2027-10-31T08:00+01:00"),
    ],
)
def test_a_clock_stands_still_through_the_night(start, hours, deadline):
    assert Stops(NIGHT).runs_out(at(start), hours * HOUR) == at(deadline)


def test_quiet_hours_inside_the_hour_that_is_skipped_or_repeated():
    stops = Stops(QuietHours("Europe/Paris", time(2, 15), time(3)))
    assert stops.running_time(at("2027-03-28T00:00Z"), at("2027-03-28T04:00Z")) == 4 * HOUR
    assert stops.running_time(at("2027-10-31T00:00Z"), at("2027-10-31T04:00Z")) == 2.25 * HOUR


hours = st.integers(0, 96)


@given(st.lists(st.tuples(hours, st.integers(1, 20)), max_size=4), hours, st.integers(1, 40))
def test_time_that_several_spans_cover_counts_once(spans, start, allowed):
    stopped = {hour for first, length in spans for hour in range(first, first + length)}
    stops = Stops(NIGHT, [(START + a * HOUR, START + (a + n) * HOUR) for a, n in spans])
    hour, left = start, allowed
    while left:
        moment = START + hour * HOUR
        left -= hour not in stopped and NIGHT.over_at(moment) == moment
        hour += 1
    began, ends = START + start * HOUR, START + hour * HOUR
    assert stops.runs_out(began, allowed * HOUR) == ends
    assert stops.running_time(began, ends) == allowed * HOUR == -stops.running_time(ends, began)
