"""Records a table's result: as its game ends, or once only one entrant there is still in."""

from collections.abc import Collection, Mapping, Sequence
from uuid import UUID

from django.db import transaction

from games.models import Event, Seat, Status
from games.store import Table
from players.models import Kind
from tournaments import news, notices, scoring
from tournaments.models import PUT_OUT, Entrant, Pairing, Withdrawal


def record_result(table: Table) -> None:
    """Score an ended table. The tournament is not locked, so tables never wait for each other."""
    if table.game.tournament is None:
        return
    pairing, entrants = _lock(table.game.id)
    if pairing.scores is None:
        saved = Event.objects.filter(game=table.game.id, type="player_out")
        exits = [event.data for event in (*saved, *table.events) if event.type == "player_out"]
        removed = {each["seat"] for each in exits if each["reason"] == "removed"}
        decided = table.game.status == Status.FINISHED
        _score(pairing, entrants, table.seats, removed=removed, decided=decided)


def score_without_waiting(game_id: UUID) -> bool:
    """Score a game that plays on with someone who was put out. Return False if it is contested."""
    pairing, entrants = _lock(game_id)
    if pairing.scores is not None:
        return True
    seats = list(Seat.objects.filter(game=game_id).select_related("player"))
    playing = [entrants[seat.player_id] for seat in seats if seat.dice_count]
    if sum(entrant.withdrawn_because not in PUT_OUT for entrant in playing) > 1:
        return False
    exits = Event.objects.filter(game=game_id, type="player_out", data__reason="removed")
    _score(pairing, entrants, seats, removed={each.data["seat"] for each in exits}, decided=True)
    return True


def _lock(game_id: UUID) -> tuple[Pairing, dict[UUID, Entrant]]:
    """Lock the rows of the table's entrants, so that the table is scored only once."""
    pairing = Pairing.objects.select_related("tournament").get(game=game_id)
    at_table = Entrant.objects.filter(tournament=pairing.tournament, number__in=pairing.entrants)
    entrants = {e.player_id: e for e in at_table.order_by("id").select_for_update(no_key=True)}
    return Pairing.objects.select_related("tournament").get(id=pairing.id), entrants


def _score(
    pairing: Pairing,
    entrants: Mapping[UUID, Entrant],
    at_table: Sequence[Seat],
    *,
    removed: Collection[int],
    decided: bool,
) -> None:
    tournament = pairing.tournament
    seats = {entrants[seat.player_id].number: seat for seat in at_table}
    if tournament.over:
        absent, scores = {}, dict.fromkeys(seats, 0)
    else:
        absent = {
            entrant.number: because
            for entrant in entrants.values()
            if (because := _absence(pairing, entrant, seats[entrant.number], removed))
        }
        scores = _scores(seats, absent)
    pairing.scores = [scores[number] for number in pairing.entrants]
    pairing.absences = [absent.get(number) for number in pairing.entrants]
    pairing.save(update_fields=["scores", "absences"])
    for entrant in entrants.values():
        own = entrant.last_score = scores[entrant.number]
        if not tournament.over:
            entrant.score += own
            entrant.wins += own == scoring.POINT
            entrant.opponents += [number for number in seats if number != entrant.number]
            entrant.finished_ahead_of += [number for number in seats if scores[number] < own]
            if entrant.number not in absent:
                seat = seats[entrant.number]
                moved = seat.moved and seat.player.kind != Kind.BOT
                entrant.played |= moved or (decided and any(scores.values()))
            elif entrant.withdrawn_because not in PUT_OUT:
                entrant.withdrawn_because = because = absent[entrant.number]
                notices.WITHDRAWN.send(tournament, [(entrant.player, {"because": because})])
        entrant.save()
    news.send_event(tournament, "table_ended", round=pairing.round, game_id=str(pairing.game_id))
    transaction.on_commit(news.hurry_sweep)


def _absence(pairing: Pairing, entrant: Entrant, seat: Seat, removed: Collection[int]) -> str:
    """Return why the entrant scores nothing at this table, or "" if they score as usual."""
    # Closing an account resigns its games, and a resignation keeps its place.
    if entrant.withdrawn_because in PUT_OUT - {Withdrawal.CLOSED}:
        return entrant.withdrawn_because
    entered_again = entrant.first_round > pairing.round
    if seat.number in removed and not entered_again:
        return Withdrawal.OPERATOR.value
    if seat.missed and not seat.moved and seat.player.kind != Kind.BOT:
        return Withdrawal.NO_SHOW.value
    return ""


def _scores(seats: Mapping[int, Seat], absent: Collection[int]) -> dict[int, int]:
    """Return each seat's score. Nobody scores if everyone present left without a move."""
    present = [seat for number, seat in seats.items() if number not in absent]
    if not any(seat.moved or seat.dice_count for seat in present):
        return dict.fromkeys(seats, 0)
    return scoring.table_scores({number: seat.place for number, seat in seats.items()}, absent)
