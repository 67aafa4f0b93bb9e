"""Many hands at one tournament, and a process that stops half-way."""

from functools import partial

import pytest
from django.db import OperationalError

from games.models import Game
from tests.support.clients import ok
from tests.support.races import at_once
from tests.support.tournaments import Event, crowd
from tournaments.models import Pairing
from tournaments.services import rounds, sweep


@pytest.mark.postgres
def test_tables_that_end_together_and_rival_sweeps_pair_the_next_round_once(transactional_db):
    organiser, *players = crowd(7)
    event = Event(organiser, players, table_size=2, rounds=2)
    starts = at_once(partial(event.order, "start"), sweep.sweep)
    assert starts[0].status_code == 200
    at_once(*(table.end for table in event.tables()), sweep.sweep)
    at_once(*[partial(sweep.advance_now, event.id)] * 4)
    assert [len(each["tables"]) for each in event.rounds()] == [3, 3]
    assert Game.objects.count() == 6
    assert sorted(row["points"] for row in event.standings()) == [0, 0, 0, 1, 1, 1]


@pytest.mark.postgres
def test_the_last_place_goes_to_one_of_those_who_ask_together(transactional_db):
    organiser, *players = crowd(6)
    event = Event(organiser, players[:1], max_players=2)
    answers = at_once(*(partial(event.join, player) for player in players[1:]))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]


def test_a_round_that_was_half_dealt_is_finished_by_the_next_sweep(ann, monkeypatch):
    event, deal = Event(ann, crowd(6), table_size=2), rounds.deal_some

    def deal_once_then_die(tournament):
        deal(tournament)
        if Game.objects.count() > 1:
            raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(rounds, "TABLES_AT_ONCE", 1)
        patch.setattr(rounds, "deal_some", deal_once_then_die)
        event.start()
    assert (event.view()["status"], event.rounds(), Game.objects.count()) == ("open", [], 1)
    undealt = Pairing.objects.filter(game=None).first()
    leaver = undealt.tournament.entrants.get(number=undealt.entrants[0]).player_id
    undealt.tournament.entrants.filter(player=leaver).update(withdrawn_because="withdrew")
    sweep.sweep()
    assert (event.view()["round"], len(event.tables()), Game.objects.count()) == (1, 2, 2)
    assert ok(ann.get(f"{event.path}/standings"))["results"][0]["points"] == 1
    (walkover,) = event.rounds()[0]["walkovers"]
    assert (walkover["player"], walkover["points"]) == (event.standings()[0]["player"], 1)
