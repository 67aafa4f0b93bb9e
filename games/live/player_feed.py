"""All that concerns one player, as named server-sent events."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import chain
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from games.live.social_news import SocialNews
from games.models import Game
from games.selectors import listings
from liarsdice_server.http.rendering import to_json
from liarsdice_server.http.scopes import Credential
from players.authentication import holder_of
from players.models import Player

# A game that ended this recently is still news to a client that connects.
JUST_ENDED = timedelta(hours=1)


class PlayerFeed:
    finished = False

    def __init__(self, credential: Credential) -> None:
        self._credential = credential
        self._versions: dict[UUID, int] = {}
        self._social = SocialNews()

    def read(self) -> bytes:
        player, since = holder_of(self._credential), timezone.now() - JUST_ENDED
        news = chain(self._games(player, since), self._social.read(player, since))
        return b"".join(b"event: %s\ndata: %s\n\n" % (name, to_json(data)) for name, data in news)

    def _games(self, player: Player, since: datetime) -> Iterator[tuple[bytes, Any]]:
        recent = Game.objects.filter(Q(ended_at=None) | Q(ended_at__gt=since), seats__player=player)
        versions = dict(recent.values_list("id", "version"))
        changed = [id for id, version in versions.items() if self._versions.get(id, 0) < version]
        # A game that drops out while still fresh is one that the player has left.
        left = self._versions.keys() - versions.keys()
        for game in listings.games_by_id([*changed, *left]):
            if game.id in versions:
                versions[game.id] = game.version
            elif game.ended_at and game.ended_at <= since:
                continue
            yield b"game", listings.summary(game, player)
        self._versions = versions
