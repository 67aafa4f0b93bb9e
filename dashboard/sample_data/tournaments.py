"""The sample tournaments: one finished, one being played, and one still taking entries."""

from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from typing import NamedTuple
from uuid import UUID

from games.engine.rules import resolve
from games.models import Visibility
from players.models import Player
from tournaments.models import Format
from tournaments.services import entries, organising
from tournaments.services.organising import change
from tournaments.services.plans import Plan


class Sample(NamedTuple):
    made_ago: timedelta
    plan: Plan
    started: bool = True


def samples(*, quick: int, slow: int) -> list[Sample]:
    """Return the sample tournaments, given the seconds of a quick turn and of a slow one."""
    night = Plan("Games night", rounds=2, rules=resolve(dice=2), clock={"turn_seconds": quick})
    league = Plan("Weekly league", clock={"turn_seconds": slow}, visibility=Visibility.PUBLIC)
    cup = Plan("Harbour cup", format=Format.KNOCKOUT, visibility=Visibility.PUBLIC)
    return [
        Sample(timedelta(days=3), night),
        Sample(timedelta(days=1), league),
        Sample(timedelta(hours=2), cup, started=False),
    ]


def hold(sample: Sample, organiser: Player, players: Iterable[Player]) -> UUID:
    made = organising.create(player=organiser, plan=sample.plan)
    for player in players:
        change(made.id, partial(entries.join, player=player, invite_code=made.invite_code))
    if sample.started:
        change(made.id, partial(organising.start, player=organiser))
    return made.id
