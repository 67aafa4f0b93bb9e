"""What holds for every bot, under any rules and at any table."""

from random import Random

import pytest

from games.arena.command import PLAYERS
from games.bots import normal
from games.bots.levels import LEVELS, speak
from games.bots.odds import held
from games.bots.options import least_raises
from games.bots.reading import raises_after
from games.engine.commands import Call, Exact, PlaceBid
from games.engine.views import seat_view
from tests.games.engine.choices import PLAYABLE
from tests.games.engine.tables import dealt, table


def random_table(rng):
    options = rng.choice(PLAYABLE)
    return dealt(rng.choice([2, 2, 3, 3, 4, 6, 10]), seed=rng.randbytes(32), **options)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.slow
def test_bots_move_legally_and_never_call_what_their_hand_proves(seed):
    rng = Random(seed)
    game = random_table(rng)
    while not game.state.over:
        view = game.view
        assert list(raises_after(view, view.bids)) == least_raises(view)
        stand_in = normal.choose(view)
        assert stand_in == Call() or not stand_in.show
        moves = [stand_in, *(choose(view, rng) for choose in LEVELS.values())]
        assert not any(move.objection(game.state, view.seat) for move in moves), (view, moves)
        other = seat_view(game.state, rng.choice(game.state.live_seats))
        if not other.on_turn:
            assert {speak(level, other, rng) for level in LEVELS} <= {None, *other.legal.others}
        assert all(map(view.legal.allows, moves)), (view, moves)
        if (
            view.bids
            and view.legal.bids
            and view.passer is None
            and held(view, view.standing.face, view.standing.pure) >= view.standing.quantity
        ):
            assert Call() not in moves, view
        # Wild moves lead to positions that the bots would not reach among themselves.
        game = game.move(rng.choice([*moves, rng.choice(list(view.legal.moves()))]))


@pytest.mark.parametrize("name", ["honest", "doubter", "bluffer"])
def test_the_variations_finish_games_under_any_rules(name):
    rng = Random(name)
    for _ in range(5):
        game = random_table(rng)
        while not game.state.over:
            game = game.move(PLAYERS[name](game.view, rng))
        assert game.places.count(1) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_a_proven_bid_is_raised_even_when_every_raise_is_hopeless(level):
    view = table([[2, 3], [6] * 5]).bid(5, 6).view
    assert all(isinstance(LEVELS[level](view, Random(n)), PlaceBid) for n in range(50))


@pytest.mark.parametrize("level", LEVELS)
def test_an_impossible_bid_with_no_safe_raise_is_called(level):
    view = table([[6] * 5, [2, 2, 3, 4, 5]], exact="calza").bid(7, 6).view
    assert {LEVELS[level](view, Random(n)) for n in range(50)} == {Call()}


def test_easy_mostly_bids_the_face_in_hand_and_sometimes_tries_exact():
    game = table([[2, 5, 5, 5, 6], [2, 3, 4, 4, 6]], exact="calza")
    faces = [LEVELS["easy"](game.view, Random(n)).face for n in range(100)]
    assert 50 < faces.count(5) < 100
    assert Exact() in {LEVELS["easy"](game.bid(3, 6).view, Random(n)) for n in range(100)}
