"""Standings, rounds, and the tournaments that a player has finished."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from uuid import UUID

import orjson
from django.db.models import Max, Q, QuerySet, TextField
from django.db.models.functions import Cast

from games.engine.rules import Rules
from games.models import Seat, Visibility
from games.models import Status as GameStatus
from games.store.values import lives_in
from players import names
from players.models import Kind, Player
from players.selectors import CARD_FIELDS, PlayerCard, card
from tournaments import scoring
from tournaments.models import (
    MAX_PLAYERS,
    PUT_OUT,
    RANKED,
    Entrant,
    Invitation,
    Tournament,
)
from tournaments.scoring import Record
from tournaments.selectors import access, shapes, views

RANKING_COLUMNS = (
    *("number", "score", "wins", "lot", "met", "beat", "last_round", "last_score"),
    *("withdrawn_because", "eliminated", "final_position", "on_podium"),
)


class Ranked(NamedTuple):
    rank: int
    record: Record
    opponents_score: float
    withdrawn_because: str
    eliminated: bool
    on_podium: bool


def ranking(tournament: Tournament) -> list[Ranked]:
    """Rank the entrants. One statement reads them all, so the ranking is of a single moment.

    Until the start it is in order of entry, and after the end in the order that was fixed then.
    """
    rows = (
        tournament.entrants.filter(RANKED)
        # Late in a large event, the ORM's own decoding of these lists would be most of the work.
        .annotate(met=Cast("opponents", TextField()), beat=Cast("finished_ahead_of", TextField()))
        .order_by("final_position", "id")
        .values_list(*RANKING_COLUMNS, named=True)
    )
    row_of = {row.number: row for row in rows}
    records = [_record(row) for row in row_of.values()]
    if tournament.round and not any(row.final_position for row in row_of.values()):
        ordered = scoring.in_order(records, knockout=tournament.knockout)
    else:
        strengths = scoring.opponents_scores(records)
        ordered = [(record, strengths[record.number]) for record in records]
    ranked = []
    for rank, (record, strength) in enumerate(ordered, 1):
        row = row_of[record.number]
        ranked.append(
            Ranked(rank, record, strength, row.withdrawn_because, row.eliminated, row.on_podium)
        )
    return ranked


def _record(row: Any) -> Record:
    return Record(
        number=row.number,
        score=row.score,
        wins=row.wins,
        lot=row.lot,
        opponents=orjson.loads(row.met),
        last_round=row.last_round,
        last_score=row.last_score,
        out=bool(row.withdrawn_because or row.eliminated),
        put_out=row.withdrawn_because in PUT_OUT,
        finished_ahead_of=orjson.loads(row.beat),
    )


def numbers_named(tournament: Tournament, part: str) -> set[int]:
    """Return the numbers of the entrants whose names contain `part`, in any letter case."""
    wanted = names.tidy(part.removeprefix("@")).casefold()
    entrants = tournament.entrants.exclude(player__kind=Kind.DELETED)
    return {
        number
        for number, username in entrants.values_list("number", "player__username")
        if wanted in username.casefold()
    }


def standings_rows(tournament: Tournament, ranked: Sequence[Ranked]) -> list[shapes.StandingsRow]:
    shown = tournament.entrants.filter(number__in=[each.record.number for each in ranked])
    cards = {number: player for (number,), player in _with_cards(shown, "number")}
    return [
        {
            "rank": each.rank,
            "player": cards[each.record.number],
            "points": scoring.as_points(each.record.score),
            "opponents_points": scoring.as_points(each.opponents_score),
            "wins": each.record.wins,
            "withdrawn": bool(each.withdrawn_because),
            "withdrawn_because": each.withdrawn_because or None,
            "eliminated": each.eliminated,
            "last_round": each.record.last_round,
            "on_podium": each.on_podium,
        }
        for each in ranked
        if each.record.number in cards
    ]


def players_who_played(tournament: Tournament) -> set[UUID]:
    """Return those who made a move, or whose table was decided without their being absent."""
    moved = Seat.objects.filter(game__pairing__tournament=tournament, moved=True).values("player")
    entrants = tournament.entrants.filter(Q(played=True) | Q(player__in=moved))
    return set(entrants.values_list("player", flat=True))


def _with_cards(rows: QuerySet[Any], *columns: str) -> Iterator[tuple[list[Any], PlayerCard]]:
    """Pair each row with its player's card, making each card only once."""
    found = list(rows.values_list("player", *columns))
    players = Player.objects.filter(id__in=rows.values("player")).only(*CARD_FIELDS)
    cards = {player.id: card(player) for player in players}
    return ((values, cards[player_id]) for player_id, *values in found if player_id in cards)


def rounds(
    tournament: Tournament, numbers: Sequence[int], table_range: tuple[int, int] = (1, MAX_PLAYERS)
) -> list[shapes.TournamentRound]:
    dealt = tournament.pairings.filter(round__in=numbers).exclude(game=None, scores__isnull=True)
    last_table = dict(dealt.values_list("round").annotate(Max("number")))
    pairings = dealt.filter(number__range=table_range)
    columns = ("round", "number", "game", "game__status", "entrants", "scores", "absences")
    drawn = list(pairings.order_by("round", "number").values_list(*columns))
    number_of = dict(tournament.entrants.values_list("player", "number"))
    seats = Seat.objects.filter(game__in=pairings.values("game")).order_by("number")
    seated: defaultdict[UUID, list[tuple[PlayerCard, int, int | None, int | None]]] = defaultdict(
        list
    )
    rules = Rules(**tournament.rules)
    for row, player in _with_cards(seats, "game", "dice_count", "extra", "place"):
        game_id, dice, extra, place = row
        seated[game_id].append((player, dice, lives_in(extra, rules), place))
    found: dict[int, shapes.TournamentRound] = {
        n: {"number": n, "tables": [], "walkovers": [], "last_table": last_table.get(n, 0)}
        for n in numbers
    }
    for round_number, number, game_id, status, entrants, scores, absences in drawn:
        if game_id is None:
            alone = tournament.entrants.filter(number__in=entrants)
            found[round_number]["walkovers"] += [
                {"number": number, "player": player, "points": scoring.as_points(scores[0])}
                for _, player in _with_cards(alone)
            ]
            continue
        results: list[shapes.TableResult] = []
        for who, dice, lives, place in seated[game_id]:
            result: shapes.TableResult = {
                "dice_count": dice,
                "lives": lives,
                "place": place,
                "points": None,
                "absent_because": None,
            }
            if scores is not None:
                index = entrants.index(number_of[who["id"]])
                result["points"] = scoring.as_points(scores[index])
                result["absent_because"] = absences[index] if absences else None
                if place or status != GameStatus.CANCELLED:
                    result["place"] = scoring.places_by_score(scores)[index]
            results.append(result)
        found[round_number]["tables"].append(
            {
                "number": number,
                "game_id": game_id,
                "status": status,
                "players": [player for player, *_ in seated[game_id]],
                "results": results,
            }
        )
    return list(found.values())


def finished_by(player: Player, viewer: Player | None) -> QuerySet[Any]:
    """Return the player's ranked entries, less private ones that the viewer had no part in."""
    seen = Q(tournament__visibility=Visibility.PUBLIC)
    if viewer:
        seen |= Q(tournament__in=access.open_to(viewer))
    entries = player.entries.filter(seen).exclude(final_rank=None).select_related("tournament")
    return entries.annotate(entrant_count=views.count_entrants("tournament")).order_by("-id")


def result_card(row: Any) -> shapes.TournamentResult:
    """Describe a result, given its row from `finished_by`."""
    entrant: Entrant = row
    tournament = entrant.tournament
    assert tournament.ended_at and entrant.final_rank
    return {
        "id": tournament.id,
        "name": tournament.title,
        "format": tournament.format,
        "ended_at": tournament.ended_at,
        "entrants": row.entrant_count,
        "rank": entrant.final_rank,
        "points": scoring.as_points(entrant.score),
        "wins": entrant.wins,
        "withdrawn_because": entrant.withdrawn_because or None,
        "on_podium": entrant.on_podium,
    }


def invitation_card(invitation: Invitation, entered: set[UUID]) -> shapes.TournamentInvitation:
    answer = "declined" if invitation.declined else "left" if invitation.closed else "open"
    return {
        "player": card(invitation.player),
        "status": "accepted" if invitation.player_id in entered else answer,
        "created_at": invitation.created_at,
    }


def personal_data(player: Player) -> dict[str, list[Any]]:
    def rows(source: QuerySet[Any], *columns: str) -> list[Any]:
        return list(source.order_by("created_at").values(*columns, "created_at"))

    entries = rows(
        player.entries.all(), "tournament_id", "score", "final_rank", "withdrawn_because"
    )
    for entry in entries:
        entry["points"] = scoring.as_points(entry.pop("score"))
    return {
        "organised": rows(
            player.tournaments_organised.all(), "id", "name", "description", "status"
        ),
        "co_organised": rows(player.co_organising.all(), "tournament_id"),
        "reported": rows(player.tournament_reports.all(), "tournament_id", "reason"),
        "entered": entries,
        "invited_to": rows(player.tournament_invitations.all(), "tournament_id", "declined"),
    }
