"""Frees tournaments from organisers and entrants who can no longer do anything."""

from games.selectors.stopped import stopped
from players.models import Player, ServiceApp
from tournaments.models import LIVE, STILL_IN, Entrant, Phase, Tournament, Withdrawal
from tournaments.services import co_organisers, ending, entries
from tournaments.services.organising import change

# Of each kind in one run. The rest wait for the next.
BATCH = 50


def clear_tournaments() -> None:
    _cancel_unstarted()
    _put_out_players_of_withdrawn_apps()


def _cancel_unstarted() -> None:
    """Hand over or cancel stopped organisers' tournaments. A started one runs itself."""

    def cancel(tournament: Tournament) -> None:
        stranded = without_organiser.filter(id=tournament.id).exists()
        if stranded and not co_organisers.hand_over(tournament):
            ending.cancel(tournament, because="organiser_stopped")

    without_organiser = Tournament.objects.filter(
        stopped("organiser"), club_id=None, phase=Phase.ENTERING, wake_at__isnull=False
    )
    for tournament_id in without_organiser.values_list("id", flat=True)[:BATCH]:
        change(tournament_id, cancel)


def _put_out_players_of_withdrawn_apps() -> None:
    withdrawn = ServiceApp.objects.filter(approved_at=None)
    entered = Entrant.objects.filter(
        STILL_IN, tournament__status__in=LIVE, player__app__in=withdrawn
    )
    for member in Player.objects.filter(id__in=entered.values("player"))[:BATCH]:
        entries.put_out(player=member, because=Withdrawal.APP_WITHDRAWN)
