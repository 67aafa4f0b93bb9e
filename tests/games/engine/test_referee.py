"""OpenSpiel's liars_dice, written by others, referees two-player rounds."""

import random
from collections import Counter

import pyspiel
import pytest

from games.engine.commands import Call, PlaceBid
from tests.games.engine.tables import dealt

ROUNDS = 250
THEIR_WILD_FACE = 6


def their_outcome(face):
    """Their wild face is the six, where ours is the one."""
    return (face - 2) % 6


def their_moves(referee, ones):
    """The referee's legal actions, keyed by the same move in our terms.

    Under `high` that is all of them. `wild` has no bid on the wild face.
    """
    moves = {}
    for action in referee.legal_actions():
        name = referee.action_to_string(action)
        if name == "Liar":
            moves[Call()] = action
        else:
            quantity, face = map(int, name.split("-"))
            if face != THEIR_WILD_FACE or ones == "high":
                moves[PlaceBid(quantity, face % 6 + 1)] = action
    return moves


@pytest.mark.parametrize("ones", ["wild", "high"])
@pytest.mark.parametrize("dice", range(1, 7))
@pytest.mark.parametrize(
    ("ours", "theirs"), [("face_first", "reset-quantity"), ("quantity_first", "reset-face")]
)
@pytest.mark.slow
def test_openspiel_agrees_on_the_legal_bids_and_on_who_wins_the_call(ours, theirs, dice, ones):
    their_game = pyspiel.load_game("liars_dice", {"numdice": dice, "bidding_rule": theirs})
    chance, callers_won = random.Random(f"{ours}:{dice}"), Counter()
    for _ in range(ROUNDS):
        game = dealt(
            2, seed=chance.randbytes(32), dice=dice, ones=ones, bid_order=ours, last_die="none"
        )
        # Their player 0 always opens.
        seats = [game.to_move, 1 - game.to_move]
        referee = their_game.new_initial_state()
        for seat in seats:
            for die in game.state.round.hands[seat]:
                referee.apply_action(their_outcome(die))

        while not referee.is_terminal():
            mover, moves = game.to_move, their_moves(referee, ones)
            assert mover == seats[referee.current_player()]
            assert set(game.legal.moves()) == set(moves)
            assert ones != "high" or len(moves) == len(referee.legal_actions())
            if game.legal.call and chance.random() < 0.3:
                move = Call()
            else:
                # The lower of two picks, so that true bids are common too.
                move = min(chance.choices(list(moves), k=2), key=moves.get)
            game = game.move(move)
            referee.apply_action(moves[move])

        loser = seats[referee.returns().index(-1)]
        assert game.outcome["changes"] == [{"seat": loser, "delta": -1}]
        callers_won[loser != mover] += 1
    assert min(callers_won[True], callers_won[False]) > ROUNDS / 10
