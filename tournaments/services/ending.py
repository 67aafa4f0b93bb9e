"""The end of a tournament, played out or called off. Both run under its lock."""

from liarsdice_server import timekeeping
from tournaments import clubs, news, notices
from tournaments.models import Entrant, Phase, Status, Tournament
from tournaments.scoring import Record
from tournaments.selectors import access, results

PODIUM = 3


def finish(tournament: Tournament) -> None:
    _save_final_standings(tournament, award=True)
    if tournament.knockout:
        tournament.rounds = tournament.round
    tournament.wake_at = None
    _end(tournament, Status.FINISHED)


def cancel(tournament: Tournament, *, because: str) -> None:
    """Cancel the tournament. The sweep then stops its games."""
    tournament.pairings.filter(game=None, scores__isnull=True).delete()
    # A round that was half dealt is listed too, since its tables may have given points.
    if tournament.pairings.filter(round=tournament.round_drawn).exists():
        tournament.round = tournament.round_drawn
    _save_final_standings(tournament, award=False)
    tournament.cancelled_because, tournament.wake_at = because, timekeeping.now()
    _end(tournament, Status.CANCELLED)


def _save_final_standings(tournament: Tournament, *, award: bool) -> None:
    """Save the final standings. There are ranks only if someone played and earned first place."""
    # Locked in the order that a table's result locks them, so none comes in half-way.
    locked = tournament.entrants.order_by("id").select_for_update(no_key=True)
    entrants = {
        entrant.number: entrant for entrant in locked.only("number", "played", "tournament")
    }
    ranked = results.ranking(tournament)

    def earned_a_place(record: Record) -> bool:
        return not record.put_out and (entrants[record.number].played or record.score > 0)

    played = any(entrant.played for entrant in entrants.values())
    won = award and played and earned_a_place(ranked[0].record)
    for each in ranked:
        entrant = entrants[each.record.number]
        entrant.final_position = each.rank
        entrant.final_rank = each.rank if won else None
        entrant.on_podium = won and each.rank <= PODIUM and earned_a_place(each.record)
    placed = [entrants[each.record.number] for each in ranked]
    fields = ["final_position", "final_rank", "on_podium"]
    Entrant.objects.bulk_update(placed, fields, batch_size=200)


def _end(tournament: Tournament, status: Status) -> None:
    tournament.status, tournament.phase = status, Phase.OVER
    tournament.ended_at = timekeeping.now()
    tournament.save()
    entrants = tournament.entrants.filter(withdrawn_because="").select_related("player")
    ranks = {entrant.player: entrant.final_rank for entrant in entrants}
    if tournament.cancelled_because != "organiser":
        named = [each.player for each in tournament.co_organisers.select_related("player")]
        for organiser in (tournament.organiser, *named):
            if access.runs(tournament, organiser):
                ranks.setdefault(organiser, None)
    notices.OVER.send(tournament, [(player, {"rank": rank}) for player, rank in ranks.items()])
    clubs.ended.call_all(tournament)
    news.changed(tournament)
    news.wake_players(tournament.entrants.values_list("player", flat=True))
