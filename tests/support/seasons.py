"""A season made through the API, and ways to play its evenings."""

from datetime import datetime, timedelta

from clubs.services import season_sweep
from liarsdice_server import timekeeping
from tests.support.clients import ok
from tests.support.tournaments import Event

ONE_TABLE = {"rounds": 1, "table_size": 6, "clock": {"turn_seconds": 30}}


def in_days(days):
    return f"{timekeeping.now() + timedelta(days=days):%Y-%m-%d}T19:30:00"


def ask_for_season(club, by=None, key=None, **plan):
    usual = {"name": "Spring", "first_at": in_days(3), "time_zone": "UTC", "tournament": ONE_TABLE}
    return (by or club.owner).post(f"{club.path}/seasons", usual | plan, key=key)


class Evening(Event):
    def __init__(self, organiser, tournament_id, players):
        self.organiser, self.id, self.code = organiser, tournament_id, None
        self.path, self.players = f"/tournaments/{self.id}", []
        for player in players:
            ok(self.join(player))


class Season:
    def __init__(self, club, by=None, **plan):
        self.club, self.owner = club, club.owner
        self.id = ok(ask_for_season(club, by, **plan), 201)["id"]
        self.path = f"/seasons/{self.id}"

    def view(self, player=None):
        return ok((player or self.owner).get(self.path))

    def events(self, field):
        return [event[field] for event in self.view()["events"]]

    def enter(self, *players):
        return Evening(self.owner, self.view()["next_event"]["tournament_id"], players)

    def play(self, *order):
        """Play the next evening at one table, where they finish in this order."""
        evening = self.enter(*order).start()
        evening.tables()[0].end(order.index)
        evening.carry_on()
        return evening

    def table(self):
        return self.owner.everything(f"{self.path}/standings")

    def points(self):
        return {row["player"]["id"]: row["points"] for row in self.table()}

    def wait_until(self, clock, number, **later):
        """Let time pass to some while after an evening's start, and sweep the seasons."""
        [start] = [each["starts_at"] for each in self.view()["events"] if each["number"] == number]
        ahead = datetime.fromisoformat(start) + timedelta(**later) - clock.now()
        clock.skip(seconds=ahead.total_seconds())
        season_sweep.sweep()
