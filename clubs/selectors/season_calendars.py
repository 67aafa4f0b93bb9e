"""The dates of seasons for calendar apps, which send no token and so get a secret address."""

import re
from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.utils.crypto import constant_time_compare, salted_hmac

from clubs.models import Evening, Membership, Season
from clubs.season_calendar import Entry, calendar
from clubs.selectors import seasons
from games.selectors.stopped import stopped
from liarsdice_server import timekeeping
from tournaments.models import Status
from tournaments.services import plans

KEY = re.compile(r"([0-9a-f]{32})-[0-9a-f]{32}")
# An evening of slow games takes days, but should not fill a calendar for all of them.
LONGEST = timedelta(hours=4)


def key_of(membership: Membership) -> str:
    """Return a key that dies with the membership, or when access to the account is revoked."""
    signed = f"{membership.id} {membership.player.access_stamp}"
    signature = salted_hmac("calendar", signed, algorithm="sha256").hexdigest()[:32]
    return f"{membership.id.hex}-{signature}"


def opens(key: str, club_id: UUID) -> bool:
    found = KEY.search(key.lower())
    members = Membership.objects.filter(~stopped("player"), club=club_id).select_related("player")
    holder = members.filter(id=found[1]).first() if found else None
    return bool(found and holder and constant_time_compare(found[0], key_of(holder)))


def dates(name: str, shown: Iterable[Season], base_url: str) -> bytes:
    entries = [_entry(each, base_url) for season in shown for each in seasons.evenings_of(season)]
    return calendar(name, entries, timekeeping.now())


def _entry(evening: Evening, base_url: str) -> Entry:
    made, cancelled = evening.tournament, evening.status == Status.CANCELLED
    plan = plans.as_fields(plans.of(made) if made else seasons.plan_of(evening.season))
    at_most = plan["rounds"] * (plan["clock"]["game_seconds"] + plan["break_seconds"])
    page = f"tournaments/{made.id}" if made else f"clubs/{evening.season.club_id}"
    return Entry(
        uid=str(evening.id),
        sequence=evening.sequence + cancelled,
        title=seasons.name_of(evening),
        link=f"{base_url}/#/{page}",
        start=evening.starts_at,
        end=evening.starts_at + min(timedelta(seconds=at_most), LONGEST),
        cancelled=cancelled,
    )
