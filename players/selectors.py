"""Accounts as the API shows them."""

from datetime import datetime, timedelta
from typing import Annotated, Any, NotRequired, TypedDict
from uuid import UUID

from django.conf import settings

from liarsdice_server import timekeeping
from notices.kinds import SWITCHES
from notices.models import Delivery
from players import names
from players.models import Kind, Player, Token

# All that `card` reads, for queries that load no more.
CARD_FIELDS = ("username", "kind", "automated", "app", "app_name")


class AppLabel(TypedDict):
    """The service app that a member belongs to."""

    id: UUID
    name: str


class PlayerCard(TypedDict):
    """A player, as anyone sees them."""

    id: UUID
    username: str
    kind: Annotated[str, "`person`, `guest`, `member`, `bot` or `deleted`. More may come."]
    app: NotRequired[Annotated[AppLabel, "Only for a `member`."]]
    automated: Annotated[bool, "Somebody's program plays this account. False for built-in bots."]


class Vacation(TypedDict):
    away_until: Annotated[datetime | None, "Null unless you are away now."]
    days_left: Annotated[float, "Of this calendar year's allowance."]
    days_a_year: int


class MailPreferences(TypedDict):
    turns: Annotated[bool, "Mail when it is your turn."]
    reminders: Annotated[bool, "Mail when your time is running out."]
    starts: Annotated[bool, "Mail when a game that you have been waiting for starts."]
    results: Annotated[bool, "Mail when a game of yours ends."]
    invitations: Annotated[bool, "Mail when you are invited to a table."]
    rematches: Annotated[bool, "Mail when you are offered a rematch."]
    matches: Annotated[bool, "Mail when quick match finds you a game while you are away."]


class PushPreferences(TypedDict):
    """The same switches as for mail. They hold for all your browsers."""

    turns: bool
    reminders: bool
    starts: bool
    results: bool
    invitations: bool
    rematches: bool
    matches: bool


DailyHours = TypedDict("DailyHours", {"from": str, "to": str})


class Account(PlayerCard):
    """Your own profile and settings."""

    email: str | None
    email_confirmed: Annotated[bool, "Until it is, the address gets only its confirmation."]
    email_resets_from: Annotated[
        datetime | None, "Null unless the address must wait before it can reset the password."
    ]
    mail: MailPreferences
    push: PushPreferences
    language: Annotated[str | None, "Your choice from GET /languages. Null until you make one."]
    notice_language: Annotated[
        str, "Of your mail and push: your choice, or else that of your last sign-in."
    ]
    time_zone: Annotated[str, "An IANA name; `UTC` until you set one."]
    quiet_hours: DailyHours | None
    next_rename_at: Annotated[datetime | None, "Null if you may change your name now."]
    name_was_reset: Annotated[
        bool, "A moderator replaced your name, and you have chosen none since."
    ]
    created_at: datetime


class TokenCard(TypedDict):
    id: UUID
    name: str
    scopes: list[str]
    created_at: datetime
    last_used_at: Annotated[datetime | None, "Right to within an hour."]
    current: Annotated[bool, "This is the token that made the request."]


def card(player: Player) -> PlayerCard:
    username = "deleted" if player.kind == Kind.DELETED else player.username
    shown: PlayerCard = {
        "id": player.id,
        "username": username,
        "kind": player.kind,
        "automated": player.automated,
    }
    if player.app_id:
        shown["app"] = {"id": player.app_id, "name": player.app_name}
    return shown


def account(player: Player) -> Account:
    quiet = player.quiet_hours
    return {
        **card(player),
        "email": player.email or None,
        "email_confirmed": player.email_confirmed,
        "email_resets_from": _if_ahead(player.email_resets_from),
        "mail": _switches(player, Delivery.Channel.EMAIL),
        "push": _switches(player, Delivery.Channel.PUSH),
        "next_rename_at": next_rename_at(player),
        "name_was_reset": player.reset_name_key is not None,
        "language": player.language,
        "notice_language": player.notice_language,
        "time_zone": player.time_zone,
        "quiet_hours": {"from": f"{quiet.start:%H:%M}", "to": f"{quiet.end:%H:%M}"}
        if quiet
        else None,
        "created_at": player.created_at,
    }


def _switches(player: Player, channel: str) -> Any:
    return {name: player.wants(channel, name) for name in SWITCHES}


def _if_ahead(moment: datetime | None) -> datetime | None:
    return moment if moment and moment > timekeeping.now() else None


def next_rename_at(player: Player) -> datetime | None:
    return _if_ahead(player.renamed_at + names.KEPT_FOR if player.renamed_at else None)


def away_until(player: Player) -> datetime | None:
    return _if_ahead(player.away_until)


def vacation_spent(player: Player, now: datetime) -> timedelta:
    return player.vacation_spent if player.vacation_year == now.year else timedelta()


def vacation_left(player: Player, now: datetime) -> timedelta:
    return max(timedelta(days=settings.VACATION_DAYS) - vacation_spent(player, now), timedelta())


def vacation(player: Player) -> Vacation:
    return {
        "away_until": away_until(player),
        "days_left": round(vacation_left(player, timekeeping.now()) / timedelta(days=1), 3),
        "days_a_year": settings.VACATION_DAYS,
    }


def token_card(token: Token, *, current: UUID) -> TokenCard:
    return {
        "id": token.id,
        "name": token.name,
        "scopes": token.scopes.split(),
        "created_at": token.created_at,
        "last_used_at": token.last_used_at,
        "current": token.id == current,
    }
