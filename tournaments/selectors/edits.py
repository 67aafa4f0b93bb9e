"""An edit to a tournament, in words for one of its entrants."""

from collections.abc import Collection, Iterator
from zoneinfo import ZoneInfo

from games.models import Visibility
from languages.formats import duration, moment
from languages.messages import Message, because
from players.models import Player
from tournaments.models import Tournament

SHAPE = {"format", "rounds", "table_size", "advance", "break_seconds"}


def describe(tournament: Tournament, changed: Collection[str], reader: Player) -> Iterator[Message]:
    """Yield what is now true of each setting that changed."""
    if "starts_at" in changed and tournament.starts_at:
        time = moment(tournament.starts_at, ZoneInfo(reader.time_zone))
        yield because("notice_new_start", "Its new start time is {time}.", time=time)
    elif "starts_at" in changed:
        yield because("notice_no_start", "It now starts when its organiser says.")
    if "rules" in changed:
        yield because("notice_new_rules", "Its rules have changed.")
    if "clock" in changed:
        turn = duration(tournament.clock["turn_seconds"])
        yield because("notice_new_clock", "Its clock has changed. A turn lasts {time}.", time=turn)
    if SHAPE.intersection(changed):
        yield because("notice_new_format", "Its format has changed.")
    if "rated" in changed:
        rated = because("notice_now_rated", "It is now rated.")
        yield rated if tournament.rated else because("notice_now_unrated", "It is no longer rated.")
    if "visibility" in changed and tournament.visibility == Visibility.PUBLIC:
        yield because("notice_now_public", "It is now public.")
    elif "visibility" in changed:
        yield because("notice_now_private", "It is now private.")
    if "allow_programs" in changed and tournament.allow_programs:
        yield because("notice_programs_allowed", "Programs may now enter.")
    elif "allow_programs" in changed:
        yield because("notice_programs_barred", "It is now for people only.")
