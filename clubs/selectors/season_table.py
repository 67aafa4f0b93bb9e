"""The season table: the stored scores of settled evenings, with the rest worked out on top."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

import orjson
from django.db.models import Q, TextField
from django.db.models.functions import Cast

from clubs import season_scoring
from clubs.models import Season, Standing
from clubs.season_scoring import Results, as_points
from clubs.selectors.season_shapes import EveningResult, SeasonRow
from players.models import Kind, Player
from players.selectors import CARD_FIELDS, card
from tournaments.models import PUT_OUT, Entrant, Format, Status, Withdrawal

NO_RESULTS = Results([], [])
COUNTING = (Status.RUNNING, Status.FINISHED)
# They were judged to have no place there. A no-show, who has merely gone home, keeps last place.
FORFEITED = PUT_OUT - {Withdrawal.NO_SHOW}
# The ORM's own decoding of thousands of ids and lists would be most of the work.
AS_TEXT = {name: Cast(name, TextField()) for name in ("player", "scores", "evenings")}


class Ranked(NamedTuple):
    rank: int
    # As the database writes it.
    player: str
    total: int


def evening_scores(tournament_id: UUID, format: str) -> dict[str, int]:
    """Return the scores of an evening so far, by player.

    The field is the people who played. So neither bots nor entries that never play make it larger,
    and nobody can make it smaller by leaving. Its order is the tournament's, without the
    tie-breaks, the last of which is a lot.
    """
    rows = (
        Entrant.objects.filter(Q(played=True) | Q(score__gt=0), tournament=tournament_id)
        .exclude(player__kind=Kind.BOT)
        .values_list(
            *(AS_TEXT["player"], "player__kind", "score", "withdrawn_because"),
            *("eliminated", "last_round", "last_score"),
        )
    )
    merit: dict[str, tuple[int, ...]] = {}
    unscored = set()
    for player, kind, score, gone, eliminated, last_round, last_score in rows:
        out = format == Format.KNOCKOUT and (gone or eliminated)
        reached = (0, last_round, last_score or 0) if out else (1, 0, 0)
        merit[player] = (gone not in PUT_OUT, *reached, score)
        if gone in FORFEITED or kind == Kind.DELETED:
            unscored.add(player)
    scores = season_scoring.evening_scores(merit)
    return {player: score for player, score in scores.items() if player not in unscored}


@lru_cache(maxsize=8)
def _stored(season_id: UUID, settled: tuple[UUID, ...]) -> Mapping[str, Results]:
    """Return a season's standings. They change only as evenings are settled, which is the key."""
    rows = Standing.objects.filter(season=season_id).values_list(*AS_TEXT.values())
    return {
        player: Results(orjson.loads(scores), orjson.loads(evenings))
        for player, scores, evenings in rows
    }


class Table:
    def __init__(self, season: Season) -> None:
        self._best = season.best
        # Read before the standings. One settled in between is then in both, and counts once.
        counting = season.evenings.filter(tournament__status__in=COUNTING).order_by("day", "time")
        self._evenings = list(
            counting.values_list(
                *("number", "settled", "tournament", "tournament__format", "tournament__status"),
                named=True,
            )
        )
        settled = tuple(evening.tournament for evening in self._evenings if evening.settled)
        self._results = dict(_stored(season.id, settled))
        for evening in self._evenings:
            if not evening.settled:
                scores = evening_scores(evening.tournament, evening.tournament__format)
                for player, score in scores.items():
                    so_far = self._results.get(player, NO_RESULTS)
                    self._results[player] = so_far.including(evening.number, score)
        own = ((player, results.scores) for player, results in self._results.items())
        self.ranking = [Ranked(*each) for each in season_scoring.in_order(own, season.best)]

    def place_of(self, player_id: UUID) -> Ranked | None:
        spellings = (str(player_id), player_id.hex)
        return next((each for each in self.ranking if each.player in spellings), None)

    def rows(self, ranked: Sequence[Ranked]) -> list[SeasonRow]:
        ids = [UUID(each.player) for each in ranked]
        players = Player.objects.only(*CARD_FIELDS).in_bulk(ids)
        return [
            {
                "rank": each.rank,
                "player": card(players[player_id]),
                "points": as_points(each.total),
                "results": self._shown(self._results[each.player]),
            }
            for each, player_id in zip(ranked, ids, strict=True)
        ]

    def _shown(self, results: Results) -> list[EveningResult]:
        scores = dict(zip(results.evenings, results.scores, strict=True))
        counted = set(results.evenings[: self._best])
        return [
            {
                "number": evening.number,
                "tournament_id": evening.tournament,
                "points": as_points(scores[evening.number]),
                "dropped": evening.number not in counted,
                "provisional": evening.tournament__status == Status.RUNNING,
            }
            for evening in self._evenings
            if evening.number in scores
        ]


def personal_data(player: Player) -> list[Any]:
    standings = player.season_standings.select_related("season").order_by("id")
    return [
        {
            "season_id": standing.season_id,
            "club_id": standing.season.club_id,
            "name": standing.season.name,
            "won": standing.won,
            "results": [
                {"number": number, "points": as_points(score)}
                for number, score in sorted(zip(standing.evenings, standing.scores, strict=True))
            ],
        }
        for standing in standings
    ]
