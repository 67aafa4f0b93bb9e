"""The notices about seasons: a reminder of the next evening, and word that a season has paused."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated, NotRequired, TypedDict
from uuid import UUID
from zoneinfo import ZoneInfo

from clubs.models import Season
from clubs.models.club import ORGANISING
from clubs.selectors import access
from languages import formats
from languages.messages import Message, Worded, because
from liarsdice_server import timekeeping
from liarsdice_server.network import own_address
from notices import outbox
from notices.kinds import ExternalId, NoticeKind, Words
from notices.models import Delivery
from players import links
from players.models import Player
from tournaments import news
from tournaments.models import Phase, Tournament
from tournaments.selectors.access import refusal_to_enter


class SeasonNews(TypedDict):
    season_id: UUID
    club_id: UUID
    player_id: Annotated[UUID, "Whom it is for."]
    external_id: NotRequired[ExternalId]


class EveningNews(SeasonNews):
    tournament_id: Annotated[UUID, "Join this to enter."]
    starts_at: datetime


class SeasonNotice(NoticeKind):
    channels = tuple(Delivery.Channel.values)
    switch = "invitations"

    def send(self, season: Season, players: Iterable[Player], **data: str) -> None:
        about = {"season_id": str(season.id), "club_id": str(season.club_id), **data}
        outbox.send_each(self, [(p, {**about, "player_id": str(p.id)}) for p in players])


def _words(row: Delivery, title: Message, body: Sequence[Message], page: str) -> Words:
    link = f"{own_address.url()}/#/{page}"
    return Words(title, body, link, unsubscribe=links.UNSUBSCRIBE.url_for(row.player))


def _named(row: Season | Tournament) -> str | Worded:
    return row.name or Worded("", lambda: row.title)


def _season_of(row: Delivery) -> Season:
    return Season.objects.get(id=row.data["season_id"])


class Reminder(SeasonNotice):
    name = "season_reminder"
    summary = "Your club's next evening is less than a day away"
    shape = EveningNews

    def titles(self, rows: Sequence[Delivery]) -> Sequence[Message | None]:
        ids = {row.data["tournament_id"] for row in rows}
        names = {str(each.id): _named(each) for each in Tournament.objects.filter(id__in=ids)}
        zones = Season.objects.filter(id__in={row.data["season_id"] for row in rows})
        zone = {str(season.id): ZoneInfo(season.time_zone) for season in zones}
        return [
            because(
                "notice_season_reminder",
                "{tournament} starts on {time}",
                tournament=names[row.data["tournament_id"]],
                time=formats.moment(self.expires(row), zone[row.data["season_id"]]),
            )
            for row in rows
        ]

    def words(self, row: Delivery) -> Words:
        [title] = self.titles([row])
        assert title is not None
        tournament_id = row.data["tournament_id"]
        body = because("notice_season_enter", "Enter now to get a seat.")
        if row.player.entries.filter(tournament=tournament_id, withdrawn_because="").exists():
            body = because("notice_season_entered", "You have entered.")
        return _words(row, title, [body], f"tournaments/{tournament_id}")

    def stale(self, row: Delivery) -> str | None:
        tournament = Tournament.objects.get(id=row.data["tournament_id"])
        if tournament.phase != Phase.ENTERING or tournament.starts_at != self.expires(row):
            return "The evening has started, moved or been called off"
        if not access.is_member(UUID(row.data["club_id"]), row.player):
            return "The player has left the club"
        entry = row.player.entries.filter(tournament=tournament).first()
        if (entry is None or entry.withdrawn_because) and refusal_to_enter(
            tournament, row.player, entry
        ):
            return "The player cannot enter"
        return None

    def expires(self, row: Delivery) -> datetime:
        return datetime.fromisoformat(row.data["starts_at"])

    def postponed_until(self, row: Delivery) -> datetime | None:
        """Wait for the end of the player's quiet hours, unless that would be too late."""
        now, quiet = timekeeping.now(), row.player.quiet_hours
        morning = quiet.over_at(now) if quiet else now
        return morning if now < morning < self.expires(row) else None

    def topic(self, row: Delivery) -> str:
        return news.topic(row.data["tournament_id"])


class Paused(SeasonNotice):
    name = "season_paused"
    summary = "A season that you organise has stopped making events, as nobody attends"
    shape = SeasonNews

    def words(self, row: Delivery) -> Words:
        season = _season_of(row)
        title = because("notice_season_paused", "{season} is paused", season=_named(season))
        why = because(
            "notice_season_unattended",
            "Nobody played at its last three evenings, so it makes no more until you resume it.",
        )
        return _words(row, title, [why], f"clubs/{season.club_id}")

    def stale(self, row: Delivery) -> str | None:
        season = _season_of(row)
        if access.role_of(season.club_id, row.player) not in ORGANISING:
            return "The player no longer organises the club"
        return None if season.paused else "The season is no longer paused"


REMINDER, PAUSED = Reminder(), Paused()
KINDS = (REMINDER, PAUSED)
