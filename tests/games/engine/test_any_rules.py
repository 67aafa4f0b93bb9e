"""What holds in whole games under any set of options."""

import random
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.commands import Call, Exact, PlaceBid
from games.engine.refusals import IllegalMove
from tests.games.engine.choices import PLAYABLE
from tests.games.engine.tables import Table, dealt

any_game = given(st.sampled_from(PLAYABLE), st.integers(2, 10), st.integers(0, 2**32))


def positions(options, players, chance):
    game = dealt(players, seed=chance.randbytes(32), **options)
    for _ in range(5000):
        yield game
        if game.state.over:
            return
        game, legal, roll = Table(game.state), game.legal, chance.random()
        if roll < 0.01:
            game = game.resign(chance.choice(game.state.live_seats))
        elif legal.exact and roll < 0.15:
            game = game.exact()
        elif legal.call and (roll < 0.35 or not legal.bids):
            game = game.call()
        else:
            span = chance.choice(legal.bids)
            game = game.bid(min(span.max, span.min + chance.choice([0, 0, 1, 3])), span.face)
    raise AssertionError("The game did not end.")


def allowed_by_the_rules(game, move):
    """Every option, stated apart from the engine's list of legal moves."""
    rules, bids, palifico = game.state.rules, game.state.round.bids, game.state.round.palifico
    if not isinstance(move, PlaceBid):
        return bool(bids) and (move == Call() or (rules.exact != "off" and not palifico))
    quantity, face = move.quantity, move.face
    if not (1 <= face <= 6 and 1 <= quantity <= sum(game.dice_counts)):
        return False
    if not bids:
        return face > 1 or palifico or rules.ones in ("plain", "high")
    last = bids[-1]
    on_last_die = any(game.dice_counts[bid.seat] == 1 for bid in bids)
    if palifico or (rules.last_die == "face_lock" and on_last_die):
        return face == last.face and quantity > last.quantity
    if face == 1 and rules.ones == "wild":
        return False
    if rules.ones == "aces" and (face == 1) != (last.face == 1):
        return 2 * quantity >= last.quantity if face == 1 else quantity > 2 * last.quantity
    rank, last_rank = (7 if f == 1 and rules.ones == "high" else f for f in (face, last.face))
    return {
        "face_first": (rank, quantity) > (last_rank, last.quantity),
        "quantity_first": (quantity, rank) > (last.quantity, last_rank),
        "neither_falls": min(quantity - last.quantity, rank - last_rank) >= 0
        and (quantity, rank) != (last.quantity, last_rank),
    }[rules.bid_order]


def accepted(game, move):
    try:
        game.move(move)
    except IllegalMove:
        return False
    return True


@settings(max_examples=150)
@any_game
def test_every_game_ends_with_one_winner_and_places_that_count_who_did_better(
    options, players, seed
):
    for game in positions(options, players, random.Random(seed)):
        assert all(0 <= dice <= options["dice"] for dice in game.dice_counts)
        assert game.state.over or game.dice_counts[game.to_move]
    assert game.state.live_seats == [game.state.winner]
    for place in game.places:
        assert place == 1 + sum(other < place for other in game.places)


@settings(max_examples=100)
@any_game
def test_a_move_is_accepted_if_and_only_if_it_is_listed_and_within_the_rules(
    options, players, seed
):
    chance = random.Random(seed)
    for game in chance.choices(list(positions(options, players, chance))[:-1], k=5):
        listed = set(game.legal.moves())
        assert listed
        bids = product(range(sum(game.dice_counts) + 2), range(8))
        for move in (Call(), Exact(), *(PlaceBid(*bid) for bid in bids)):
            assert accepted(game, move) == (move in listed) == allowed_by_the_rules(game, move)


@any_game
def test_raising_can_never_go_round_in_a_circle(options, players, seed):
    chance, game, seen = random.Random(seed), dealt(players, **options), set()
    while game.legal.bids:
        span = chance.choice(game.legal.bids)
        assert (span.min, span.face) not in seen
        seen.add((span.min, span.face))
        game = game.bid(span.min, span.face)
    assert game.legal.call
