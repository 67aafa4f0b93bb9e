"""What holds in whole games under any set of options."""

import random
from collections import Counter
from itertools import product

import pytest

from games.engine.commands import Call, Exact, Pass, PlaceBid
from games.engine.legal import out_of_turn
from games.engine.views import seat_view
from tests.games.engine.choices import PLAYABLE
from tests.games.engine.random_play import positions
from tests.games.engine.tables import dealt

PLAIN = (Call(), Exact(), Pass())


@pytest.fixture(scope="module")
def games():
    chance = random.Random(0)
    sizes = (2, 3, 3, 4, 4, 5, 10)
    return [list(positions(mix, chance.choice(sizes), chance)) for mix in PLAYABLE[:150]]


@pytest.fixture(scope="module")
def live(games):
    return [game for steps in games for game in steps[:-1]]


def claim_is_allowed(game, move):
    """Every option, stated apart from the engine's list of legal moves."""
    rules, bids, palifico = game.state.rules, game.state.round.bids, game.state.round.palifico
    quantity, face, dice = move.quantity, move.face, sum(game.dice_counts)
    pure = move.pure or (rules.ones == "zhai" and face == 1)
    if not (1 <= face <= 6 and 1 <= quantity <= dice) or (pure and rules.ones != "zhai"):
        return False
    if not bids:
        least = len(game.state.live_seats) + (0 if face == 1 else 1 if pure else 2)
        if rules.opening == "players" and quantity < min(least, dice):
            return False
        return face > 1 or palifico or rules.ones not in ("wild", "aces")
    last = bids[-1]
    on_last_die = any(game.dice_counts[bid.seat] == 1 for bid in bids)
    if palifico or (rules.last_die == "face_lock" and on_last_die):
        return face == last.face and quantity > last.quantity
    if pure != last.pure:
        return quantity >= last.quantity * (1 if pure else 2)
    if face == 1 and rules.ones == "wild":
        return False
    if rules.ones == "aces" and (face == 1) != (last.face == 1):
        return 2 * quantity >= last.quantity if face == 1 else quantity > 2 * last.quantity
    if rules.ones == "stars":
        now, before = ((b.quantity * (2 if b.face == 1 else 1), b.face) for b in (move, last))
        return now > before
    high = rules.ones in ("high", "zhai")
    rank, last_rank = (7 if f == 1 and high else f for f in (face, last.face))
    return {
        "face_first": (rank, quantity) > (last_rank, last.quantity),
        "quantity_first": (quantity, rank) > (last.quantity, last_rank),
        "neither_falls": min(quantity - last.quantity, rank - last_rank) >= 0
        and (quantity, rank) != (last.quantity, last_rank),
    }[rules.bid_order]


def may_say(game, seat, move):
    rules, current = game.state.rules, game.state.round
    if not current.bids or not game.dice_counts[seat] or current.standing.seat == seat:
        return False
    on_turn = seat == game.to_move
    after_pass = any(each.after == len(current.bids) for each in current.passes)
    if move == Call():
        return on_turn or (rules.callers != "next" and not after_pass)
    if after_pass or current.palifico:
        return False
    if move == Exact():
        return rules.exact != "off" and rules.exact_callers != ("others" if on_turn else "next")
    first = seat not in [each.seat for each in current.passes]
    full = game.dice_counts[seat] == 5 and len(game.state.live_seats) >= 3
    return rules.passing == "paso" and on_turn and first and full


def test_the_random_games_reach_every_kind_of_move_and_round(games):
    seen = Counter()
    for event in (event for steps in games for game in steps for event in game.log):
        seen.update([event.type, *(key for key, value in event.data.items() if value)])
    kinds = ("pure", "direction", "show", "move_made", "doubted_pass", "out_of_turn", "blind")
    assert [kind for kind in kinds if seen[kind] < 10] == []


def test_every_game_ends_with_one_winner_and_places_that_count_who_did_better(games):
    for *steps, end in games:
        rules = end.state.rules
        for game in steps:
            assert all(0 <= stake <= (rules.lives or rules.dice) for stake in game.stakes)
            assert [len(hand) for hand in game.state.round.hands] == game.dice_counts
            assert not rules.lives or set(game.dice_counts) <= {0, rules.dice}
            assert game.dice_counts[game.to_move]
        assert end.state.live_seats == [end.state.winner]
        for place in end.places:
            assert place == 1 + sum(other < place for other in end.places)


def test_a_bid_is_accepted_if_and_only_if_it_is_listed_and_within_the_rules(live):
    small = [game for game in live if sum(game.dice_counts) <= 15]
    for game in random.Random(0).sample(small, 150):
        legal = game.legal
        assert all(legal.allows(move) for move in legal.moves())
        for claim in product(range(sum(game.dice_counts) + 2), range(8), (False, True)):
            move = PlaceBid(*claim)
            assert game.accepts(move) == legal.allows(move) == claim_is_allowed(game, move)


def test_a_direction_or_a_shown_die_is_accepted_if_and_only_if_it_is_listed(live):
    for game in random.Random(1).sample(live, 500):
        rules, current, legal = game.state.rules, game.state.round, game.legal
        if not isinstance(bid := next(legal.moves()), PlaceBid):
            continue
        hidden = current.hidden(game.to_move)
        turned = PlaceBid(bid.quantity, bid.face, bid.pure, direction="down")
        shown = PlaceBid(bid.quantity, bid.face, bid.pure, show=hidden[:1])
        may_turn = rules.direction == "opener" and not current.bids
        may_show = rules.reroll == "show" and len(hidden) > 1 and not game.state.blind_round
        assert game.accepts(turned) == legal.allows(turned) == may_turn
        assert game.accepts(shown) == legal.allows(shown) == may_show


def test_any_seat_may_call_say_exact_or_pass_if_and_only_if_it_is_listed(live):
    for game in random.Random(2).sample(live, 500):
        state = game.state
        for seat in range(len(state.seats)):
            listed = game.legal.others if seat == game.to_move else out_of_turn(state, seat)
            for move in PLAIN:
                accepted = game.accepts(move, seat=seat, turn=state.turn)
                assert accepted == (move in listed) == may_say(game, seat, move)


def test_a_seat_sees_its_own_hand_unless_it_is_blind(live):
    for game in live[::5]:
        state = game.state
        obligar = state.round.palifico and state.rules.last_die == "obligar"
        for seat, hand in enumerate(state.round.hands):
            assert seat_view(state, seat).hand == (() if obligar and len(hand) > 1 else hand)


def test_raising_can_never_go_round_in_a_circle():
    chance = random.Random(0)
    for mix in PLAYABLE[:100]:
        game, seen = dealt(3, **mix), set()
        while game.legal.bids or game.legal.pure_bids:
            pure = not game.legal.bids or bool(game.legal.pure_bids and chance.random() < 0.5)
            span = chance.choice(game.legal.pure_bids if pure else game.legal.bids)
            game = game.bid(span.min, span.face, pure=pure)
            claim = (span.min, span.face, game.state.round.standing.pure)
            assert claim not in seen
            seen.add(claim)
        assert game.legal.call
