"""Moves as plain data."""

import json

import pytest

from games.engine.notation import BadMove, move_in, read_move, write_move
from tests.games.engine.tables import table


def test_every_legal_move_is_read_back_from_its_data_and_from_the_log():
    game = table([[2, 3], [4, 5]], exact="calza").bid(1, 2)
    for move in game.legal.moves():
        assert read_move(json.loads(json.dumps(write_move(move)))) == move
        events = game.move(move).log[len(game.log) :]
        assert [found for each in events if (found := move_in(each.type, each.data))] == [move]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"type": ["bid"]}, "one of: bid, call, exact"),
        ({"type": "bid", "quantity": 1}, "face"),
        ({"type": "bid", "quantity": True, "face": 2}, "quantity"),
    ],
)
def test_data_that_is_no_move_is_refused_with_the_cause(data, cause):
    with pytest.raises(BadMove, match=cause):
        read_move(data)
