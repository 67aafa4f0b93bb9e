"""The steps of a round, from settling who plays it to deciding who goes on.

All but `draw` run under the tournament's lock, and each is short.
"""

from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet

from games.engine.rules import MIN_SEATS, Rules
from games.models import Seat
from games.selectors.stopped import of_stopped_app, stopped
from games.services import tables
from liarsdice_server import timekeeping
from players.models import Kind
from players.services import blocks
from tournaments import news, notices, scoring
from tournaments.models import (
    PUT_OUT,
    STILL_IN,
    Entrant,
    Pairing,
    Phase,
    Status,
    Tournament,
    Withdrawal,
)
from tournaments.pairing import pair
from tournaments.selectors.results import ranking
from tournaments.services import ending, results

# Few enough that on SQLite, which has one writer, other games' moves get in between.
TABLES_AT_ONCE = 10
# How often to look at a table where someone who was put out still has a seat.
LOOK_AGAIN = timedelta(seconds=5)


def label(tournament: Tournament, round_number: int) -> dict[str, Any]:
    """Return the tournament and round as a game's view shows them."""
    return {"id": str(tournament.id), "name": tournament.name, "round": round_number}


def _able_to_play(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.filter(STILL_IN, ~stopped("player"))


def has_players(tournament: Tournament) -> bool:
    """Say whether enough entrants are left to play, with at least one who is not a bot."""
    players = _able_to_play(tournament)
    return players.exclude(player__kind=Kind.BOT).exists() and players.count() >= MIN_SEATS


def close_entries(tournament: Tournament) -> None:
    """Settle who plays the next round. Anyone who enters after this waits for the one after."""
    _withdraw_inactive(tournament)
    if tournament.knockout:
        left = scoring.knockout_rounds(
            _able_to_play(tournament).count(), tournament.table_size, tournament.advance
        )
        tournament.rounds = tournament.round + left
    tournament.phase = Phase.DRAWING
    tournament.wake_at = tournament.round_at = timekeeping.now()
    tournament.save()


def _withdraw_inactive(tournament: Tournament) -> None:
    inactive = tournament.entrants.filter(STILL_IN, player__is_active=False)
    inactive.filter(player__kind=Kind.DELETED).update(withdrawn_because=Withdrawal.CLOSED)
    inactive.update(withdrawn_because=Withdrawal.SUSPENDED)
    of_apps = tournament.entrants.filter(STILL_IN, of_stopped_app("player"))
    of_apps.filter(player__app__approved_at=None).update(withdrawn_because=Withdrawal.APP_WITHDRAWN)
    # What is left belongs to an app whose owner is suspended.
    of_apps.update(withdrawn_because=Withdrawal.SUSPENDED)


def draw(tournament: Tournament) -> list[list[int]]:
    """Draw the next round's tables. This takes no lock, since a large field takes seconds."""
    entrants = tournament.entrants.filter(STILL_IN, first_round__lte=tournament.round_drawn)
    rows = list(entrants.values_list("player", "number", "score", "opponents"))
    number_of = {player_id: number for player_id, number, _, _ in rows}
    return pair(
        {number: 0 if tournament.knockout else score for _, number, score, _ in rows},
        table_size=tournament.table_size,
        met={number: opponents for _, number, _, opponents in rows},
        apart=[[number_of[id] for id in both] for both in blocks.blocked_pairs(number_of)],
        rounds_left=1 if tournament.knockout else tournament.rounds - tournament.round,
        seed=f"{tournament.seed}:{tournament.round_drawn}",
    )


def record_draw(tournament: Tournament, drawn: list[list[int]]) -> None:
    Pairing.objects.bulk_create(
        Pairing(tournament=tournament, round=tournament.round_drawn, number=number, entrants=table)
        for number, table in enumerate(drawn, 1)
    )
    tournament.phase = Phase.DEALING
    tournament.save()


def deal_some(tournament: Tournament) -> None:
    """Start a few of the round's games. With the last of them, the round has started."""
    undealt = tournament.pairings.filter(game=None, scores__isnull=True).order_by("number")
    pairings = list(undealt[: TABLES_AT_ONCE + 1])
    numbers = [number for pairing in pairings[:TABLES_AT_ONCE] for number in pairing.entrants]
    drawn = tournament.entrants.filter(STILL_IN, number__in=numbers).defer("opponents")
    able = list(drawn.exclude(player__kind=Kind.DELETED).select_related("player"))
    seated = []
    for pairing in pairings[:TABLES_AT_ONCE]:
        seated += _deal(tournament, pairing, [e for e in able if e.number in pairing.entrants])
    notices.ROUND.send(tournament, seated)
    if len(pairings) <= TABLES_AT_ONCE:
        now = timekeeping.now()
        tournament.round, tournament.phase = tournament.round_drawn, Phase.PLAYING
        tournament.status, tournament.started_at = Status.RUNNING, tournament.started_at or now
        # It is woken once more, for anyone who withdrew while the games were being started.
        tournament.round_at = tournament.wake_at = now
        tournament.save()
        news.changed(tournament)


def _deal(
    tournament: Tournament, pairing: Pairing, present: list[Entrant]
) -> list[notices.Addressed]:
    rows = Entrant.objects.filter(id__in=[entrant.id for entrant in present])
    pairing.entrants = [entrant.number for entrant in present]
    if len(present) < MIN_SEATS:
        # The others left in the moment since the draw, so whoever remains has won.
        pairing.scores = [scoring.POINT] * len(present)
        pairing.save()
        won = {"score": F("score") + scoring.POINT, "wins": F("wins") + 1}
        rows.update(last_round=pairing.round, last_score=scoring.POINT, **won)
        return []
    setup = tables.Setup(
        max_seats=len(present),
        visibility=tournament.visibility,
        rules=Rules(**tournament.rules),
        rated=tournament.rated,
        allow_programs=tournament.allow_programs,
        club_id=tournament.club_id,
        **tournament.clock,
    )
    players = [entrant.player for entrant in present]
    pairing.game = tables.start_for_tournament(players, setup, label(tournament, pairing.round))
    pairing.save(update_fields=["entrants", "game"])
    rows.update(last_round=pairing.round, last_score=None, game=pairing.game)
    return [
        (player, {"round": pairing.round, "game_id": str(pairing.game.id)}) for player in players
    ]


def stop_waiting_for_leavers(tournament: Tournament) -> None:
    """Score the rated games that only go on because a removed entrant still sits in them."""
    put_out = tournament.entrants.filter(last_score=None, withdrawn_because__in=PUT_OUT)
    seated = Seat.objects.filter(
        game__in=put_out.values("game"), player__in=put_out.values("player"), dice_count__gt=0
    )
    games = set(seated.values_list("game", flat=True))
    contested = [game_id for game_id in games if not results.score_without_waiting(game_id)]
    tournament.wake_at = timekeeping.now() + LOOK_AGAIN if contested else None
    tournament.save(update_fields=["wake_at"])


def close_round(tournament: Tournament) -> None:
    """End a round whose tables have all ended, and finish the tournament if it was the last."""
    _withdraw_inactive(tournament)
    pairings = list(tournament.pairings.filter(round=tournament.round).select_related("game"))
    last = len(pairings) == 1 if tournament.knockout else tournament.round == tournament.rounds
    out = _eliminate(tournament, pairings) if tournament.knockout else []
    if last or not has_players(tournament):
        return ending.finish(tournament)
    told = tournament.entrants.filter(number__in=out, withdrawn_because="").select_related("player")
    notices.KNOCKED_OUT.send(tournament, [(e.player, {"round": tournament.round}) for e in told])
    tournament.phase = Phase.RESTING
    rest = timedelta(seconds=tournament.break_seconds)
    tournament.wake_at = tournament.round_at = timekeeping.now() + rest
    tournament.save()
    news.changed(tournament)


def _eliminate(tournament: Tournament, pairings: list[Pairing]) -> list[int]:
    """Knock out the round's losers. A leaver's place goes to the next best at their table.

    Only a finalist who withdrew of their own accord keeps theirs. Returns who goes out.
    """
    final = len(pairings) == 1
    ranks = {
        each.record.number: each.rank
        for each in ranking(tournament)
        if not (each.record.put_out if final else each.record.out)
    }
    beaten: list[int] = []
    unbeaten: list[int] = []
    for pairing in pairings:
        scores = dict(zip(pairing.entrants, pairing.scores, strict=True))
        order = sorted(scores.keys() & ranks.keys(), key=lambda n: (-scores[n], ranks[n]))
        advancing = scoring.number_advancing(len(scores), 1 if final else tournament.advance)
        cancelled = pairing.game is not None and pairing.game.winner is None
        for number in order[advancing:]:
            level_with_best = cancelled and scores[number] == scores[order[0]]
            (unbeaten if level_with_best else beaten).append(number)
    # Those still playing at a cancelled table all go on, unless the field would then not shrink.
    out = beaten if beaten and not final else beaten + unbeaten
    tournament.entrants.filter(number__in=out).update(eliminated=True)
    return out
