"""The parts of a player's stream that are not in any game's log."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from games.models import Game, Ticket
from games.selectors import social
from players.models import Player

News = Iterator[tuple[bytes, Any]]


class SocialNews:
    """Remembers what it has told, so that each thing is told once on a connection."""

    def __init__(self) -> None:
        self._connected_at = timezone.now()
        self._told: set[UUID] = set()
        self._heard: dict[UUID, int] = {}

    def read(self, player: Player, since: datetime) -> News:
        told, self._told = self._told, set()
        stirred = Game.objects.filter(seats__player=player, stirred_at__gt=since)
        games = list(stirred.values_list("id", "rematch", "message_count"))
        for key, name, data in self._standing(player, since, games):
            self._told.add(key)
            if key not in told:
                yield name, data
        yield from self._messages(player, {game: count for game, _, count in games}, since)

    def _standing(
        self, player: Player, since: datetime, games: Sequence[tuple[UUID, UUID | None, int]]
    ) -> Iterator[tuple[UUID, bytes, Any]]:
        for invitation in social.invitations_of(player):
            yield invitation.id, b"invitation", social.received_card(invitation)
        for ticket in player.tickets.filter(
            status=Ticket.Status.MATCHED, game__created_at__gt=since
        ):
            yield ticket.id, b"match", social.ticket_card(ticket)
        for game_id, rematch_id, _ in games:
            if rematch_id:
                yield rematch_id, b"rematch", {"game_id": game_id, "rematch_id": rematch_id}

    def _messages(self, player: Player, counts: dict[UUID, int], since: datetime) -> News:
        heard, self._heard = self._heard, counts
        unheard = Q()
        for game_id, count in counts.items():
            if count > heard.get(game_id, 0):
                unheard |= Q(game=game_id, number__range=(heard.get(game_id, 0) + 1, count))
        if unheard:
            fresh = Q(created_at__gt=max(self._connected_at, since))
            for message in social.messages_for(player).filter(unheard, fresh).order_by("number"):
                yield b"message", social.message_card(message)
