"""Records a table's result, in the transaction that ends its game."""

from django.db import transaction

from games.models import Seat, Status
from games.store import Table
from players.models import Kind
from tournaments import news, notices, scoring
from tournaments.models import Entrant, Pairing, Withdrawal


def record_result(table: Table) -> None:
    """It leaves the tournament's row alone, so tables that end together wait for nothing."""
    if table.game.tournament is None:
        return
    pairing = Pairing.objects.select_related("tournament").get(game=table.game.id)
    tournament = pairing.tournament
    at_table = Entrant.objects.filter(tournament=tournament, number__in=pairing.entrants)
    entrants = {e.player_id: e for e in at_table.order_by("id").select_for_update(no_key=True)}
    seats = {entrants[seat.player_id].number: seat for seat in table.seats}
    absent = {number for number, seat in seats.items() if _never_came(table, seat)}
    scores = scoring.table_scores({n: seat.place for n, seat in seats.items()}, absent)
    if tournament.over:
        scores = dict.fromkeys(scores, 0)
    pairing.scores = [scores[number] for number in pairing.entrants]
    pairing.save(update_fields=["scores"])
    for entrant in entrants.values():
        entrant.last_score = scores[entrant.number]
        if not tournament.over:
            entrant.score += entrant.last_score
            entrant.wins += entrant.last_score == scoring.POINT
            entrant.opponents += [number for number in seats if number != entrant.number]
            if entrant.number in absent and not entrant.withdrawn_because:
                entrant.withdrawn_because = Withdrawal.NO_SHOW
                notices.WITHDRAWN.send(tournament, [(entrant.player, {"because": "no_show"})])
        entrant.save(
            update_fields=["last_score", "score", "wins", "opponents", "withdrawn_because"]
        )
    news.tell(tournament.id, "table_ended", round=pairing.round, game_id=str(table.game.id))
    transaction.on_commit(news.hurry_sweep)


def _never_came(table: Table, seat: Seat) -> bool:
    """They forfeited with no move of their own, or missed a turn at a table nobody played."""
    if seat.moved or not seat.missed or seat.player.kind == Kind.BOT:
        return False
    unplayed = table.game.status == Status.CANCELLED and any(
        event.data.get("reason") == "unplayed" for event in table.events
    )
    return unplayed or seat.missed >= table.game.max_missed
