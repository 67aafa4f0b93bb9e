"""A tournament with no person left in it ends, and its games with it."""

import json

import pytest

from games.models import Game
from games.verify.export import verify
from players.models import Player as Account
from tests.support.clients import PASSWORD, ok
from tests.support.tournaments import Event
from tournaments.models import Entrant
from tournaments.tasks import JOBS


def among_bots(organiser, people, **plan):
    event = Event(organiser, people, **{"table_size": 3, "break_seconds": 0, **plan})
    for _ in range(9 - len(people)):
        ok(event.order("bots"))
    return event.start()


def run_jobs():
    for job in JOBS * 2:
        job.run()


def live_games():
    return Game.objects.filter(status="active").count()


@pytest.mark.parametrize("format", ["swiss", "knockout"])
@pytest.mark.parametrize("how", ["withdraws", "is removed", "is suspended", "closes the account"])
def test_it_ends_with_its_games_when_the_last_person_goes(ann, bo, format, how):
    event = among_bots(ann, [bo], format=format)
    if how == "withdraws":
        ok(bo.post(f"{event.path}/withdraw"))
    elif how == "is removed":
        ok(ann.delete(f"{event.path}/entrants/{bo.id}"))
    elif how == "is suspended":
        ok(next(table for table in event.tables() if table.players).resign(bo))
        Account.objects.filter(id=bo.id).update(is_active=False)
    else:
        ok(bo.delete("/me", {"password": PASSWORD}), 204)
    run_jobs()
    assert (event.view()["status"], event.view()["round"], live_games()) == ("finished", 1, 0)
    for table in event.tables():
        verify(json.loads(ann.get(f"{table.path}/export").content))


def test_it_goes_on_while_a_person_is_in_it(ann, bo):
    event = among_bots(ann, [ann, bo])
    ok(event.order("withdraw"))
    run_jobs()
    assert (event.view()["status"], live_games()) == ("running", 3)


def test_a_knockout_finishes_with_the_round_that_puts_its_last_person_out(ann, clock):
    event = among_bots(ann, [ann], format="knockout", advance=1, rules={"dice": 1})
    ok(next(table for table in event.tables() if table.players).resign(ann))
    while live_games():
        clock.skip(seconds=1)
    run_jobs()
    assert (event.view()["status"], event.view()["round"]) == ("finished", 1)


def test_removing_everyone_does_not_stop_a_rated_game(ann, bo, cy):
    event = Event(ann, [bo, cy], rated=True).start()
    # Both at once: through the API, the first removal would finish the tournament.
    Entrant.objects.update(withdrawn_because="removed")
    run_jobs()
    assert (event.view()["status"], live_games()) == ("running", 1)
