"""Players, their accounts and their records."""

from datetime import datetime

from liarsdice_client.models.base import Model


class AppLabel(Model):
    id: str
    name: str


class PlayerCard(Model):
    id: str
    username: str
    kind: str
    app: AppLabel | None = None
    automated: bool


class Welcome(Model):
    player: PlayerCard
    token: str


class NewToken(Welcome):
    id: str


class TokenCard(Model):
    id: str
    name: str
    scopes: list[str]
    created_at: datetime
    last_used_at: datetime | None
    current: bool


class Account(PlayerCard):
    email: str | None
    email_confirmed: bool
    email_resets_from: datetime | None
    mail: dict[str, bool]
    push: dict[str, bool]
    language: str | None
    notice_language: str
    time_zone: str
    quiet_hours: dict[str, str] | None
    next_rename_at: datetime | None
    name_was_reset: bool
    created_at: datetime


class Language(Model):
    code: str
    name: str


class SiteNotice(Model):
    text: str
    ends_at: datetime


class SiteCard(Model):
    name: str
    contact: str | None
    registration: str
    guests: bool
    notice: SiteNotice | None
    privacy_url: str
    terms_url: str


class Vacation(Model):
    away_until: datetime | None
    days_left: float
    days_a_year: int


class Rating(Model):
    rating: int
    provisional: bool
    established: bool
    rated_games: int


class Ranking(Rating):
    player: PlayerCard


class RatingStep(Model):
    game_id: str
    at: datetime
    rating: int
    change: int


class Statistics(Model):
    games: int
    wins: int
    bids_called: int
    bluffs: int
    bluff_rate: float | None
    calls: int
    calls_right: int
    call_accuracy: float | None


class HeadToHead(Model):
    games: int
    ahead: int
    behind: int


class Profile(PlayerCard, Rating):
    created_at: datetime
    away_until: datetime | None
    stats: Statistics
    rating_history: list[RatingStep]
