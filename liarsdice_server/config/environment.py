"""Declares the environment variables, each with its type and its default."""

import re
from contextlib import suppress
from email.utils import formataddr, parseaddr
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self
from urllib.parse import SplitResult, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from liarsdice_server.config import redis_address
from liarsdice_server.network.interfaces import is_this_machine

SECOND, MINUTE, HOUR, DAY = 1, 60, 3600, 86400
PERIODS = {"second": SECOND, "minute": MINUTE, "hour": HOUR, "day": DAY}
SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
TOO_LARGE = 10**9


class Rate(NamedTuple):
    """A burst of `burst` requests, refilled evenly over `seconds`."""

    burst: int
    seconds: int


class MailServer(NamedTuple):
    scheme: str = ""
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""


def _must_be(wanted: str) -> WrapValidator:
    """Accept a value in any case, and replace pydantic's complaint with what is wanted."""

    def check(value: str, convert: ValidatorFunctionWrapHandler) -> Any:
        try:
            return convert(value.lower())
        except ValidationError:
            raise ValueError(f"must be {wanted}, not {value!r}") from None

    return WrapValidator(check)


def _rate(value: str) -> Rate:
    found = re.fullmatch(rf"([1-9][0-9]{{0,8}}) */ *({'|'.join(PERIODS)})", value.lower())
    if not found:
        raise ValueError(f"must look like 600/minute (second, minute, hour or day), not {value!r}")
    return Rate(int(found[1]), PERIODS[found[2]])


def _split_url(value: str, *schemes: str) -> SplitResult:
    with suppress(ValueError):
        parts = urlsplit(value)
        if parts.scheme in schemes and parts.port != 0:
            return parts
    # The value may hold a password, so it is not repeated.
    starts = " or ".join(f"{scheme}://" for scheme in schemes)
    raise ValueError(f"must be a well-formed URL that starts with {starts}")


def _origin(value: str) -> str:
    """Return a scheme and a host, with perhaps a port, and no slash at the end."""
    parts = _split_url(value, "http", "https")
    path = parts.path.strip("/")
    faults = {
        "a user or password": "@" in parts.netloc,
        "a path: the server cannot run under one, so give it a host name of its own": path,
        "a query": "?" in value,
        "a fragment": "#" in value,
        "no valid host name": not re.fullmatch(r"[\w.:-]+", parts.hostname or ""),
    }
    for fault, found in faults.items():
        if found:
            raise ValueError(f"must look like https://HOST, but has {fault}")
    return value.rstrip("/")


def _folder(value: str) -> Path:
    try:
        return Path(value).expanduser().absolute()
    except RuntimeError:
        raise ValueError(f"must be a folder, but {value!r} names an unknown user's home") from None


def _redis_url(value: str) -> str:
    _split_url(value, "redis", "rediss")
    redis_address.parse(value)
    return value


def _mail_server(value: str) -> MailServer:
    parts = _split_url(value, *SMTP_PORTS)
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    if not parts.hostname or parts.path.strip("/") or parts.query:
        raise ValueError("must look like smtp+tls://USER:PASSWORD@HOST:PORT, with nothing after")
    if not (user + password).isascii():
        raise ValueError("must have a user and password in ASCII")
    # A password never crosses a network in the clear.
    exposed = parts.scheme == "smtp" and password and not is_this_machine(parts.hostname)
    scheme, port = "smtp+tls" if exposed else parts.scheme, parts.port or SMTP_PORTS[parts.scheme]
    return MailServer(scheme, parts.hostname, port, user, password)


def _mailbox(value: str) -> str:
    label, address = parseaddr(value)
    if not (value.isprintable() and re.fullmatch(r"[!-~]+@[!-~]+", address)):
        raise ValueError(f"must look like Dice <dice@example.com>, not {value!r}")
    return formataddr((label, address))


def contact(value: str) -> str:
    value = value.removeprefix("mailto:")
    if not re.fullmatch(r"(https://[\w.-]+[!-~]*|[\w.+'-]+@[\w-]+(\.[\w-]+)+)?", value, re.A):
        raise ValueError(f"must be an email address or an https:// URL, not {value!r}")
    return value


Switch = Annotated[bool, _must_be("on or off")]
Whole = Annotated[int, Field(ge=0, lt=TOO_LARGE), _must_be("a whole number from 0")]
Positive = Annotated[int, Field(ge=1, lt=TOO_LARGE), _must_be("a whole number from 1")]
AtLeastFive = Annotated[int, Field(ge=5, lt=TOO_LARGE), _must_be("a whole number from 5")]
WholeOrAuto = Annotated[
    Whole | None, BeforeValidator(lambda value: None if value.lower() == "auto" else value)
]
Words = Annotated[tuple[str, ...], BeforeValidator(lambda value: value.replace(",", " ").split())]
RateSetting = Annotated[Rate, PlainValidator(_rate)]
Pooler = Annotated[
    Literal["auto", "transaction", "none"], _must_be("one of auto, transaction, none")
]
Registration = Annotated[
    Literal["open", "invite", "closed"], _must_be("one of open, invite, closed")
]
Days = Annotated[
    int, Field(ge=0, le=36500), _must_be("a number of days up to 36500, or 0 for good")
]
LogFormat = Annotated[Literal["auto", "json", "text"], _must_be("one of auto, json, text")]
LogLevel = Annotated[Literal["info", "warning", "error"], _must_be("one of info, warning, error")]


class Variables(BaseSettings):
    model_config = SettingsConfigDict(
        case_sensitive=True, enable_decoding=False, validate_default=False
    )

    @model_validator(mode="before")
    @classmethod
    def tidy(cls, given: dict[str, str]) -> dict[str, str]:
        """Drop the spaces and quotes that env files tend to leave. An empty value means unset."""
        tidied = {
            name: re.sub(r"""(?s)\A(['"])(.*)\1\Z""", r"\2", value.strip())
            for name, value in given.items()
        }
        return {name: value for name, value in tidied.items() if value}

    @classmethod
    def read(cls) -> Self:
        """Read the environment, or raise one line that names the first bad variable."""
        try:
            return cls()
        except ValidationError as error:
            fault = error.errors()[0]
            name = f"{cls.model_config['env_prefix']}{fault['loc'][0]}"
            # Pydantic's own error quotes the value, which may hold a password.
            raise ImproperlyConfigured(f"{name} {fault['ctx']['error']}.") from None

    def by_lower_case_name(self) -> dict[str, Any]:
        return {name.lower(): value for name, value in self}


class Storage(Variables):
    DATABASE_URL: str = ""
    REDIS_URL: Annotated[str, AfterValidator(_redis_url)] = ""


class Server(Variables):
    model_config = SettingsConfigDict(env_prefix="LIARSDICE_")

    DATA_DIR: str = ""
    SECRET_KEY: str = ""
    DATABASE_POOLER: Pooler = "auto"
    BACKUP_DIR: Annotated[Path | None, PlainValidator(_folder)] = None
    BACKUP_KEEP: Positive = 7
    BACKUP_DATABASE_URL: str = ""
    DEBUG: Switch = False
    PUBLIC_URL: Annotated[str, AfterValidator(_origin)] = ""
    ALLOWED_HOSTS: Words = ()
    FIND_ADDRESS: Switch = True
    PROXIES: WholeOrAuto = None
    HSTS_PRELOAD: Switch = False
    CONTACT: Annotated[str, AfterValidator(contact)] = ""
    METRICS_TOKEN: str = ""
    REGISTRATION: Registration = "open"
    GUESTS: Switch = True
    TALK_DAYS: Days = 0
    AUDIT_DAYS: Days = 0
    THREADS: Positive = 8
    QUEUE_LIMIT: Positive = 256
    UNREAD_SECONDS: Positive = 30
    RATE_LIMITS: Switch = True
    OUTAGE_SECONDS: AtLeastFive = 60
    VACATION_DAYS: Whole = 14
    WEBHOOKS_ALLOW_PRIVATE: Switch = False
    SMTP_URL: Annotated[MailServer, PlainValidator(_mail_server)] = MailServer()
    MAIL_FROM: Annotated[str, AfterValidator(_mailbox)] = ""
    MAIL_WAIT_SECONDS: Whole = 120
    MAIL_GAP_SECONDS: Whole = 900
    ADMIN_REQUIRE_TOTP: Switch = False
    ADMIN_HINT: str = "liarsdice createsuperuser"
    LOG_FORMAT: LogFormat = "auto"
    LOG_LEVEL: LogLevel = "info"

    def sender(self) -> str:
        """Return who mail is from. Mail servers refuse a sender whose domain does not exist."""
        user, host = self.SMTP_URL.user, urlsplit(self.PUBLIC_URL).hostname or "localhost"
        address = user if "@" in user else f"liarsdice@{host}"
        try:
            return self.MAIL_FROM or _mailbox(f"Liar's Dice <{address}>")
        except ValueError as fault:
            raise ImproperlyConfigured(f"LIARSDICE_MAIL_FROM {fault}.") from None


class Rates(Variables):
    model_config = SettingsConfigDict(env_prefix="LIARSDICE_RATE_")

    PLAYER: RateSetting = Rate(600, MINUTE)
    ADDRESS: RateSetting = Rate(9000, MINUTE)
    REGISTRATION: RateSetting = Rate(60, HOUR)
    SIGN_IN: RateSetting = Rate(60, MINUTE)
    WRONG_PASSWORD: RateSetting = Rate(10, MINUTE)
    WRONG_PASSWORD_ANYWHERE: RateSetting = Rate(300, HOUR)
    NEW_WEBHOOK: RateSetting = Rate(30, HOUR)
    NEW_PUSH_SUBSCRIPTION: RateSetting = Rate(120, HOUR)
    WEBHOOK_TEST: RateSetting = Rate(10, MINUTE)
    INVITATION: RateSetting = Rate(120, HOUR)
    MESSAGE: RateSetting = Rate(20, MINUTE)
    EXPORT: RateSetting = Rate(120, HOUR)
    BULK_EXPORT: RateSetting = Rate(30, HOUR)
    REVIEW: RateSetting = Rate(120, HOUR)
    PUZZLE_ATTEMPT: RateSetting = Rate(500, DAY)
    PUZZLE_SEARCH: RateSetting = Rate(120, MINUTE)
    CONFIRMATION_MAIL: RateSetting = Rate(5, HOUR)
    RESET_MAIL: RateSetting = Rate(5, HOUR)
    RESET_REQUEST: RateSetting = Rate(30, HOUR)
    ACCOUNT_MAIL: RateSetting = Rate(5, DAY)
    ACCOUNT_MAIL_ANYWHERE: RateSetting = Rate(10, DAY)
    SEATING: RateSetting = Rate(20, DAY)
    VACATION: RateSetting = Rate(5, DAY)
    APP_TOKEN: RateSetting = Rate(120, HOUR)
    DEVICE_CODE: RateSetting = Rate(120, HOUR)
    WRONG_DEVICE_CODE: RateSetting = Rate(30, HOUR)
    APP: RateSetting = Rate(30000, MINUTE)
    NEW_APP_PLAYER: RateSetting = Rate(10000, DAY)
    NEW_TOURNAMENT: RateSetting = Rate(30, DAY)
    TOURNAMENT_INVITATION: RateSetting = Rate(2000, DAY)
    NEW_CLUB: RateSetting = Rate(10, DAY)
    CLUB_INVITATION: RateSetting = Rate(2000, DAY)
    CLUB_JOINING: RateSetting = Rate(50, DAY)
    SEASON_CHANGE: RateSetting = Rate(200, DAY)


class Quotas(Variables):
    model_config = SettingsConfigDict(env_prefix="LIARSDICE_MAX_")

    OPEN_TABLES: Positive = 50
    WAITING_TICKETS: Positive = 10
    BLOCKS: Positive = 1000
    WAITING_CONNECTIONS: Positive = 50
    WEBHOOKS: Positive = 5
    PUSH_SUBSCRIPTIONS: Positive = 10
    APPS: Positive = 10
    APP_PLAYERS: Positive = 10000
    TOURNAMENTS: Positive = 10
    TOURNAMENT_BOTS: Positive = 200
    CLUBS: Positive = 10
    CLUB_MEMBERSHIPS: Positive = 50
    CLUB_MEMBERS: Positive = 5000
    CLUB_REQUESTS: Positive = 500
    CLUB_BARS: Positive = 1000
    CLUB_SEASONS: Positive = 5
