"""Which of the coach's rows go with age, and which with their player's account."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from coach.models import Attempt, Puzzle, SearchedGame, Solver
from coach.services.supply import OFFERED_FOR
from players.models import Player

# Longer than a puzzle is offered, so that one which is on a screen can still be answered.
KEPT_FOR = OFFERED_FOR + timedelta(days=7)


def outlived(now: datetime) -> dict[str, QuerySet[Any]]:
    """Attempts go with their puzzles. A mistake waits for as long as it is untried."""
    tried_long_ago = Attempt.objects.filter(created_at__lt=now - KEPT_FOR).values("puzzle")
    old = Puzzle.objects.filter(created_at__lt=now - KEPT_FOR)
    return {
        "puzzles": old.filter(owner=None),
        "mistakes": old.filter(owner__isnull=False, id__in=tried_long_ago),
    }


def erase(player: Player) -> None:
    Puzzle.objects.filter(owner=player).delete()
    for model in (Attempt, SearchedGame, Solver):
        model._default_manager.filter(player=player).delete()
