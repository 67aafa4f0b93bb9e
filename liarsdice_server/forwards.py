"""Released Python names that have moved. Each still works, and warns of its new name."""

import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import reduce
from importlib import import_module
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from django.db.models import TextChoices

# `module:name`, `module:Class.attribute`, or a bare module for all the other names in it.
FORWARDS = {
    "games.selectors.dashboard": "dashboard.overview.trends",
    "games.services.clock:wind": "games.services.clock:update_deadline",
    "games.services.counting:count": "games.services.metrics:count_change",
    "games.services.orders:leave_order": "games.services.orders:set_order",
    "games.services.outages:beat": "games.services.outages:record_heartbeat",
    "games.services.outages:horizon": "games.services.outages:enforceable_until",
    "games.services.tables:lay": "games.services.tables:new_table",
    "games.services.tally": "games.services.activity",
    "games.services.tally:tally": "games.services.activity:update_totals",
    "games.store.table:Table.added": "games.store.table:Table.unsaved.added",
    "games.store.table:Table.as_read": "games.store.table:Table.unsaved.as_read",
    "games.store.table:Table.missed_deadline": (
        "games.store.table:Table.announcements.missed_deadline"
    ),
    "games.store.table:Table.reminding": "games.store.table:Table.announcements.reminder",
    "games.store.table:Table.removed": "games.store.table:Table.unsaved.removed",
    "games.store.table:Table.stir": "games.store.table:Table.notify_players",
    "games.store.table:Table.topics": "games.store.table:Table.announcements.topics",
    "games.store.table:webhooks_of": "notices.recipients:webhooks_of",
    "liarsdice_server.terminal.account": "liarsdice_client.terminal.account",
    "liarsdice_server.terminal.api:Refused": "liarsdice_client:Refused",
    "liarsdice_server.terminal.api:SignedOut": "liarsdice_client:SignedOut",
    "liarsdice_server.terminal.api:Unreachable": "liarsdice_client:Unreachable",
    "liarsdice_server.terminal.command": "liarsdice_client.terminal.command",
    "liarsdice_server.terminal.console": "liarsdice_client.terminal.console",
    "liarsdice_server.terminal.menu": "liarsdice_client.terminal.menu",
    "liarsdice_server.terminal.seating": "liarsdice_client.terminal.seating",
    "liarsdice_server.terminal.table": "liarsdice_client.terminal.table",
    "liarsdice_server.terminal.token_file": "liarsdice_client.terminal.token_file",
    "liarsdice_server.terminal.typed": "liarsdice_client.terminal.typed",
    "liarsdice_server.terminal.wording": "liarsdice_client.terminal.wording",
    "liarsdice_server.terminal.wording:duration": "liarsdice_client.terminal.clocks:duration",
    "liarsdice_server.terminal.wording:name": "liarsdice_client.models:Game.name",
    "liarsdice_server.terminal.wording:time_left": "liarsdice_client.terminal.clocks:time_left",
    "players.models:AccountMail": "liarsdice_server.forwards:AccountMail",
    "players.models:Notice": "liarsdice_server.forwards:Notice",
    "players.models.outbox": "notices.models",
    "players.models.outbox:AccountMail": "liarsdice_server.forwards:AccountMail",
    "players.models.outbox:Notice": "liarsdice_server.forwards:Notice",
    "players.models.standing": "players.models.ratings",
    "players.models.standing:Block": "players.models.blocks:Block",
    "players.services.accounts:require_in_good_standing": (
        "players.services.accounts:require_not_suspended"
    ),
    "players.services.blocks:kept_from": "players.services.blocks:blocked_either_way",
    "players.services.blocks:pairs_among": "players.services.blocks:blocked_pairs",
    "players.services.email:owe": "players.services.email:send_link",
    "players.services.oauth:Ask": "players.services.oauth:ConsentRequest",
    "players.services.oauth:read_ask": "players.services.oauth:read_consent_request",
    "players.services.tickets": "players.services.stream_tickets",
}


class Notice(TextChoices):
    """Some of the names in `notices.kinds.all_kinds()`, which has them all."""

    YOUR_TURN = "your_turn"
    DEADLINE_NEAR = "deadline_near"
    GAME_STARTED = "game_started"
    GAME_OVER = "game_over"
    INVITATION = "invitation"


class AccountMail(TextChoices):
    """Some of the names in `notices.kinds.all_kinds()`, which has them all."""

    CONFIRMATION = "confirmation"
    PASSWORD_RESET = "password_reset"


def install(within: str = "") -> None:
    """Those whose old name starts with `within`. Most need Django's apps to be loaded."""
    by_module: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for old, new in FORWARDS.items():
        if not old.startswith(within):
            continue
        module, _, name = old.partition(":")
        owner, _, attribute = name.rpartition(".")
        if owner:
            setattr(resolve_name(f"{module}:{owner}"), attribute, _attribute(old, new))
        else:
            by_module[module][name] = new
    for module, names in by_module.items():
        vars(_module(module))["__getattr__"] = _lookup(module, names)


def _module(name: str) -> ModuleType:
    """The module, or an empty one in its place if it is gone."""
    if name not in sys.modules and find_spec(name) is None:
        package, _, leaf = name.rpartition(".")
        sys.modules[name] = ModuleType(name)
        setattr(import_module(package), leaf, sys.modules[name])
    return import_module(name)


def _lookup(module: str, names: Mapping[str, str]) -> Callable[[str], Any]:
    def find(name: str) -> Any:
        if name in names:
            new = names[name]
        elif "" in names and not name.startswith("_"):
            new = f"{names['']}:{name}"
        else:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        found = resolve_name(new)
        _warn(f"{module}:{name}", new)
        return found

    return find


def _attribute(old: str, new: str) -> property:
    _class, *path, last = new.partition(":")[2].split(".")

    def read(instance: object) -> Any:
        _warn(old, new)
        return getattr(reduce(getattr, path, instance), last)

    def write(instance: object, value: object) -> None:
        _warn(old, new)
        setattr(reduce(getattr, path, instance), last, value)

    return property(read, write)


def _warn(old: str, new: str) -> None:
    message = f"{old} is now {new}".replace(":", ".")
    warnings.warn(message, DeprecationWarning, stacklevel=3)
