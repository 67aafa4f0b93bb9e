"""The end of a tournament, played out or called off. Both run under its lock."""

from django.utils import timezone

from tournaments import news, notices
from tournaments.models import Entrant, Phase, Status, Tournament
from tournaments.selectors import results


def finish(tournament: Tournament) -> None:
    ranks = {each.record.number: each.rank for each in results.ranking(tournament)}
    entrants = list(tournament.entrants.filter(number__in=ranks).only("number"))
    for entrant in entrants:
        entrant.final_rank = ranks[entrant.number]
    Entrant.objects.bulk_update(entrants, ["final_rank"], batch_size=200)
    if tournament.knockout:
        tournament.rounds = tournament.round
    tournament.wake_at = None
    _end(tournament, Status.FINISHED)


def cancel(tournament: Tournament, *, because: str) -> None:
    """The sweep then stops its games."""
    tournament.pairings.filter(game=None, scores__isnull=True).delete()
    tournament.cancelled_because, tournament.wake_at = because, timezone.now()
    _end(tournament, Status.CANCELLED)


def _end(tournament: Tournament, status: Status) -> None:
    tournament.status, tournament.phase = status, Phase.OVER
    tournament.ended_at = timezone.now()
    tournament.save()
    entrants = tournament.entrants.filter(withdrawn_because="").select_related("player")
    ranks = {entrant.player: entrant.final_rank for entrant in entrants}
    if tournament.cancelled_because != "organiser":
        ranks.setdefault(tournament.organiser, None)
    notices.OVER.send(tournament, [(player, {"rank": rank}) for player, rank in ranks.items()])
    news.changed(tournament.id)
