"""What holds throughout seeded random classic games of every size."""

import random
from functools import cache
from itertools import pairwise, product

import pytest

from games.engine.commands import Call, Exact, PlaceBid
from games.engine.refusals import IllegalMove
from tests.games.engine.tables import Table, dealt

pytestmark = pytest.mark.parametrize("players", range(2, 11))


@cache
def random_games(players):
    """Each game as a list of tables, every one with only the events that led to it."""
    games = []
    for number in range(10):
        chance = random.Random(f"{players}:{number}")
        steps = [dealt(players, seed=chance.randbytes(32))]
        while not steps[-1].state.over:
            game = Table(steps[-1].state)
            if game.legal.call and (not game.legal.bids or chance.random() < 0.3):
                steps.append(game.call())
            else:
                # Mostly small raises, so that rounds run on and many bids are true.
                span = chance.choice(game.legal.bids)
                quantity = min(span.max, span.min + chance.choice([0, 0, 1, 3, 50]))
                steps.append(game.bid(quantity, span.face))
        games.append(steps)
    return games


def allowed_by_the_rules(game, move):
    """The classic rules, stated apart from the engine's list of legal moves."""
    bids = game.state.round.bids
    if not isinstance(move, PlaceBid):
        return move == Call() and bool(bids)
    if not (2 <= move.face <= 6 and 1 <= move.quantity <= sum(game.dice_counts)):
        return False
    if any(game.dice_counts[bid.seat] == 1 and bid.face != move.face for bid in bids):
        return False
    return not bids or (move.face, move.quantity) > (bids[-1].face, bids[-1].quantity)


def accepted(game, move):
    try:
        game.move(move)
    except IllegalMove:
        return False
    return True


def test_every_game_ends_with_one_winner_and_a_place_for_everyone(players):
    for steps in random_games(players):
        end = steps[-1]
        gone = [out["seat"] for step in steps for out in step.events("player_out")]
        assert [seat for seat, dice in enumerate(end.dice_counts) if dice] == [end.state.winner]
        assert [end.places[seat] for seat in (*gone, end.state.winner)] == [*range(players, 0, -1)]


def test_a_call_takes_exactly_one_die_from_whoever_was_wrong_and_a_bid_takes_none(players):
    for steps in random_games(players):
        for before, after in pairwise(steps):
            expected = before.dice_counts
            if after.events("round_ended"):
                bid = before.state.round.standing
                dice = [die for hand in before.state.round.hands for die in hand]
                true = dice.count(1) + dice.count(bid.face) >= bid.quantity
                expected[before.to_move if true else bid.seat] -= 1
            assert after.dice_counts == expected


def test_a_move_is_accepted_if_and_only_if_it_is_listed_and_within_the_rules(players):
    positions = [step for steps in random_games(players) for step in steps[:-1]]
    for game in random.Random(players).sample(positions, 40):
        listed = set(game.view.legal.moves())
        bids = product(range(-1, sum(game.dice_counts) + 2), range(8))
        for move in (Call(), Exact(), *(PlaceBid(*bid) for bid in bids)):
            assert accepted(game, move) == (move in listed) == allowed_by_the_rules(game, move)


def test_a_live_seat_is_always_to_move_with_a_higher_turn_number(players):
    for steps in random_games(players):
        for number, game in enumerate(steps[:-1], start=1):
            assert game.state.turn == number
            assert game.dice_counts[game.to_move] > 0
            assert [len(hand) for hand in game.state.round.hands] == game.dice_counts
