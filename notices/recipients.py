"""Whom a notice is for."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, Protocol
from uuid import UUID

from django.db.models import Q, QuerySet

from notices.models import PushSubscription, Webhook

# Each as its id and the kinds that it wants, parted by spaces.
Webhooks = Sequence[tuple[UUID, str]]


class User(Protocol):
    """As much of the user model as it takes to address a notice."""

    @property
    def id(self) -> UUID: ...

    @property
    def app_id(self) -> UUID | None: ...

    @property
    def email_confirmed(self) -> bool: ...


class Recipient(NamedTuple):
    """Holds all that the channels ask, so that a move can address its notices with no query."""

    user: User
    webhooks: Webhooks
    subscriptions: Sequence[UUID]


def hooks_reaching(player_id: object, app_id: object) -> QuerySet[Webhook]:
    """A player's own, or those of the app that it is a member of. Takes ids or expressions."""
    wanted = Q(player=player_id, service_app=None)
    if app_id is not None:
        wanted |= Q(service_app=app_id)
    return Webhook.objects.filter(wanted, disabled_at=None)


def recipients(users: Sequence[User]) -> list[Recipient]:
    ids, apps = [user.id for user in users], {user.app_id for user in users if user.app_id}
    webhooks: defaultdict[UUID, list[tuple[UUID, str]]] = defaultdict(list)
    subscriptions: defaultdict[UUID, list[UUID]] = defaultdict(list)
    wanted = Q(player__in=ids, service_app=None) | Q(service_app__in=apps)
    working = Webhook.objects.filter(wanted, disabled_at=None)
    for app_id, owner, id, events in working.values_list("service_app", "player", "id", "events"):
        webhooks[app_id or owner].append((id, events))
    for owner, id in PushSubscription.objects.filter(player__in=ids).values_list("player", "id"):
        subscriptions[owner].append(id)
    return [
        Recipient(user, webhooks[user.app_id or user.id], subscriptions[user.id]) for user in users
    ]


def webhooks_of(player: User) -> list[tuple[UUID, str]]:
    working = hooks_reaching(player.id, player.app_id)
    return list(working.values_list("id", "events"))


def subscriptions_of(player: User) -> list[UUID]:
    return list(PushSubscription.objects.filter(player_id=player.id).values_list("id", flat=True))
