"""All that concerns one player, as named server-sent events."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q

from games.live.snapshot import NOTHING, Snapshot, take_snapshot
from games.selectors import listings, pauses, social
from liarsdice_server import timekeeping
from liarsdice_server.http.rendering import named_event
from liarsdice_server.http.scopes import Credential
from players.authentication import holder_of
from players.models import Player

News = Iterator[tuple[bytes, Any]]

# A game that ended this recently is still news to a client that connects.
JUST_ENDED = timedelta(hours=1)


class PlayerFeed:
    """Tells of whatever differs between one snapshot and the next."""

    behind = finished = False

    def __init__(self, credential: Credential) -> None:
        self._credential = credential
        self._connected_at = timekeeping.now()
        self._seen = NOTHING

    def pass_on(self, news: Sequence[Any]) -> None:
        """Pass on nothing: a summary differs for each player, so no wake-up carries one."""

    def read(self) -> bytes:
        player, since = holder_of(self._credential), timekeeping.now() - JUST_ENDED
        was, now = self._seen, take_snapshot(player, since)
        if now == was:
            return b""
        news = [
            *_games(player, was, now, since),
            *_offers(player, was, now, since),
            *((b"tournament_changed", p._asdict()) for p in now.tournaments - was.tournaments),
            *_messages(player, was, now, max(self._connected_at, since)),
        ]
        if now.maintenance_since != was.maintenance_since:
            news.append((b"maintenance", pauses.maintenance(now.maintenance_since)))
        self._seen = now
        return b"".join(named_event(name, data) for name, data in news)


def _games(player: Player, was: Snapshot, now: Snapshot, since: datetime) -> News:
    changed = [id for id, version in now.versions.items() if was.versions.get(id, 0) < version]
    # A game that drops out while still fresh is one that the player has left.
    dropped = was.versions.keys() - now.versions.keys()
    for game in listings.games_by_id([*changed, *dropped]):
        if game.id in now.versions:
            # It may have moved on again since the snapshot, and is not to be told of twice.
            now.versions[game.id] = game.version
        elif game.ended_at and game.ended_at <= since:
            continue
        yield b"game", listings.summary(game, player)


def _offers(player: Player, was: Snapshot, now: Snapshot, since: datetime) -> News:
    if invited := now.invited_to - was.invited_to:
        for invitation in social.invitations_of(player).filter(game__in=invited):
            yield b"invitation", social.received_card(invitation)
    for name, game_ids in (
        (b"invitation_closed", was.invited_to - now.invited_to),
        (b"removed", now.removed_from - was.removed_from),
        (b"invitations", dict(now.invitation_changes.items() - was.invitation_changes.items())),
    ):
        yield from ((name, {"game_id": game_id}) for game_id in game_ids)
    if joined := now.versions.keys() - was.versions.keys():
        for ticket in player.tickets.filter(game__in=joined, game__created_at__gt=since):
            yield b"match", social.ticket_card(ticket)
    for game_id, rematch_id in now.rematches.items() - was.rematches.items():
        yield b"rematch", {"game_id": game_id, "rematch_id": rematch_id}


def _messages(player: Player, was: Snapshot, now: Snapshot, since: datetime) -> News:
    for game_id, _ in now.messages_gone.items() - was.messages_gone.items():
        yield b"talk_changed", {"game_id": game_id}
    unheard = Q()
    for game_id, count in now.message_counts.items() - was.message_counts.items():
        heard = was.message_counts.get(game_id, 0)
        unheard |= Q(game=game_id, number__range=(heard + 1, count))
    if unheard:
        fresh = social.messages_for(player).filter(unheard, created_at__gt=since)
        for message in fresh.order_by("number"):
            yield b"message", social.message_card(message)
