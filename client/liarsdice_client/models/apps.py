"""Apps, and the players that a service app brings."""

from datetime import datetime

from liarsdice_client.models.base import Model
from liarsdice_client.models.players import PlayerCard


class AppCard(Model):
    id: str
    client_id: str
    name: str
    redirect_uris: list[str]
    created_at: datetime
    service: bool
    approved_at: datetime | None
    needs_secret: bool


class NewAppCard(AppCard):
    client_secret: str | None = None


class AuthorizedApp(Model):
    id: str
    name: str
    owner: PlayerCard
    scopes: list[str]
    renewed_at: datetime


class AppToken(Model):
    access_token: str


class OAuthTokens(AppToken):
    refresh_token: str | None = None


class DeviceCode(Model):
    device_code: str
    user_code: str
    verification_uri: str
    verification_uri_complete: str | None = None
    expires_in: int
    interval: int = 5


class Member(Model):
    player: PlayerCard
    external_id: str
    suspended: bool
    language: str | None
    created_at: datetime
