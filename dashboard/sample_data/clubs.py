"""The sample clubs: a public one, and a private one whose name has been reported."""

from collections.abc import Sequence
from functools import partial

from clubs.services import admitting, moderation, running
from games.models import Visibility
from players.models import Player

HARBOUR = {
    "name": "Harbour dice club",
    "description": "We play every Thursday. Beginners are welcome.",
    "visibility": Visibility.PUBLIC,
    "clock": {"turn_seconds": 30},
}


def found(players: Sequence[Player]) -> None:
    first, second, *others = players
    harbour = running.create(player=first, settings=HARBOUR)
    for player in (second, *others[:20]):
        running.change(harbour.id, partial(admitting.join, player=player))
    shop = running.create(player=second, settings={"name": "Loaded dice, cheap at dice.example"})
    admitting.invite(club_id=shop.id, player=second, usernames=[first.username])
    running.change(shop.id, partial(moderation.report, player=first, reason="Advertising"))
