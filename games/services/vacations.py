"""Vacations, which stop a player's clock in slow games."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F

from games import store
from games.models import Game
from games.selectors.listings import live_seats
from games.services.changes import change
from languages.formats import hundredths
from languages.messages import because
from liarsdice_server import limits, timekeeping
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem, invalid
from players.models import Player
from players.selectors import vacation_left, vacation_spent

# A request for "all that I have left", as a screen rounds it, is cut to what is left.
ROUNDING = timedelta(days=0.05)


def go_away(*, player: Player, until: datetime) -> Player:
    """Start a vacation, or move its end. It is charged in full now, and refunded if cut short."""
    with _changing(player) as (player, now):
        if until <= now:
            raise invalid(
                {"until": [because("vacation_end_in_past", "Give a time in the future.")]}
            )
        left = vacation_left(player, now)
        if not left or until - now > left + ROUNDING:
            raise Problem(
                "quota_reached",
                because(
                    "quota_of_vacation",
                    "You have {days} days of vacation left this year.",
                    days=hundredths(left / timedelta(days=1)),
                    quota="vacation_days",
                    limit=settings.VACATION_DAYS,
                ),
            )
        if player.away_since is None:
            # Each pause and its end go into the log of every game that they touch.
            limits.spend(("vacation", player.id))
        until = min(until, now + left)
        spent = vacation_spent(player, now)
        player.vacation_year, player.vacation_spent = now.year, spent + (until - now)
        player.away_since, player.away_until = player.away_since or now, until
    return player


def come_back(*, player: Player) -> Player:
    with _changing(player) as (player, _):
        player.away_since = player.away_until = None
    return player


@contextmanager
def _changing(caller: Player) -> Iterator[tuple[Player, datetime]]:
    """Lock the player and refund what is unused; afterwards save, and see to their games."""
    seats = live_seats(caller)
    with transaction.atomic():
        (player,), now = Player.objects.lock(caller.id), timekeeping.now()
        if player.away_until and player.away_until > now:
            player.vacation_spent -= player.away_until - now
        else:
            player.away_since = None
        yield player, now
        player.save(update_fields=["away_since", "away_until", "vacation_year", "vacation_spent"])
        store.make_due(Game.objects.filter(id__in=seats.values("game")))
        wakeups.publish(wakeups.player_topic(player.id))
    # The sweep would get to these in a moment; the answer should not have to wait for it.
    waited_on = seats.filter(number=F("game__turn_seat"))
    for game_id in waited_on.values_list("game", flat=True)[:50]:
        change(game_id, lambda table: None)
