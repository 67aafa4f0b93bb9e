"""What follows a game's end is saved together with it, or not at all."""

import pytest

from games.engine.commands import Resign
from games.selectors import access
from games.services.changes import change, commit
from games.services.endings import record_tournament_result
from players.models import Rating
from tests.support.clients import Game, ok
from tests.support.matches import all_move, quick_match

ended = []


def note(table):
    ended.append((str(table.game.id), table.game.status))


def fail(table):
    raise RuntimeError("A later step fails.")


@pytest.fixture(autouse=True)
def steps(monkeypatch):
    ended.clear()
    steps = [*record_tournament_result.functions, note]
    monkeypatch.setattr(record_tournament_result, "functions", steps)
    return steps


def test_a_rated_ending_runs_the_list_once(ann, bo):
    game = quick_match(ann, bo)
    game.finish()
    ok(ann.post(f"{game.path}/messages", {"text": "Well played"}), 201)
    assert ended == [(game.id, "finished")]


@pytest.mark.parametrize("rated", [True, False])
def test_the_loser_of_a_race_to_end_a_game_saves_and_runs_nothing(ann, bo, rated):
    game = all_move(quick_match(ann, bo) if rated else Game(ann, bo))
    late = access.find(game.id)
    late.apply(Resign(1))
    first = ok(game.resign(game.player_at(0)))
    assert not commit(late)
    assert game.view(game.player_at(0)) == first
    assert len(ended) == rated


def test_a_step_that_fails_undoes_the_ending_and_the_steps_before_it(ann, bo, steps):
    game = all_move(quick_match(ann, bo))
    steps.append(fail)
    with pytest.raises(RuntimeError):
        change(game.id, lambda table: table.apply(Resign(0)))
    assert game.view()["status"] == "active"
    assert not Rating.objects.exists()
