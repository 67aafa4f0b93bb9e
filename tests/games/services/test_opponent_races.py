"""Races in matchmaking, rematches and ratings, on real Postgres."""

from collections import Counter
from functools import partial

import pytest

from games.models import Game as GameRow
from games.models import Seat, Ticket
from games.services import matchmaking
from players.models import Rating, RatingChange
from tests.support.clients import Game, Player, ok
from tests.support.matches import all_move, queue, quick_match
from tests.support.races import at_once

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def test_no_ticket_lands_in_two_games_and_nobody_meets_themselves():
    players = [Player.registered() for _ in range(10)]
    twice = [partial(queue, Player(token=player.token)) for player in players * 2]
    at_once(*twice, matchmaking.match_all, matchmaking.match_all)
    matched = Counter(Ticket.objects.filter(status="matched").values_list("player", "game"))
    assert matched == Counter(Seat.objects.values_list("player", "game"))
    assert len(matched) == 2 * GameRow.objects.count() >= 18
    assert Ticket.objects.filter(status="waiting").values("player").distinct().count() <= 1


def test_a_cancelled_ticket_is_never_also_matched(ann, bo):
    for turn_seconds in range(60, 70):
        ticket = queue(ann, turn_seconds=turn_seconds)
        cancelled, theirs = at_once(
            partial(ann.delete, f"/matchmaking/{ticket['id']}"),
            partial(queue, bo, turn_seconds=turn_seconds),
        )
        assert (cancelled.status_code, theirs["status"]) in [(204, "waiting"), (409, "matched")]


def test_everyone_who_asks_for_a_rematch_gets_the_same_table():
    players = [Player.registered() for _ in range(6)]
    game = Game(*players)
    for player in players[1:]:
        ok(game.resign(player))
    answers = at_once(*(partial(player.post, f"{game.path}/rematch") for player in players))
    (rematch_id,) = {ok(answer)["id"] for answer in answers}
    assert GameRow.objects.get(id=rematch_id).status == "active"
    assert GameRow.objects.count() == 2


def test_games_with_the_same_players_that_end_together_are_each_rated_once(ann, bo, monkeypatch):
    monkeypatch.setattr("games.services.rating.MEETINGS", 8)
    games = [all_move(quick_match(*pair)) for pair in [(ann, bo), (bo, ann)] * 4]
    answers = at_once(
        *(partial(game.resign, Player(token=p.token)) for game in games for p in (ann, bo))
    )
    assert Counter(answer.status_code for answer in answers) == {200: 8, 409: 8}
    for player in (ann, bo):
        steps = list(RatingChange.objects.filter(player=player.id).order_by("id"))
        assert [step.before for step in steps] == [1000, *(step.after for step in steps[:-1])]
        rating = Rating.objects.get(player=player.id)
        assert (rating.games, len(steps), rating.points) == (8, 8, steps[-1].after)
