"""Whole games of random moves, of every kind that the rules allow."""

from dataclasses import replace

from games.engine.commands import Call, Miss, PlaceBid, Play, Resign
from games.engine.legal import out_of_turn
from tests.games.engine.tables import Table, dealt


def positions(options, players, chance):
    """Yield each position of a game, with only the events that led to it."""
    game = dealt(players, seed=chance.randbytes(32), **options)
    for _ in range(5000):
        yield game
        if game.state.over:
            return
        game = Table(game.state).apply(_command(game, chance))
    raise AssertionError("The game did not end.")


def _command(game, chance):
    state, legal, roll = game.state, game.legal, chance.random()
    seat = chance.choice(state.live_seats)
    if roll < 0.01:
        return Resign(seat)
    if roll < 0.15 and (moves := out_of_turn(state, seat)):
        return Play(seat, chance.choice(moves), state.turn)
    if legal.others and (roll < 0.4 or not (legal.bids or legal.pure_bids)):
        return Play(game.to_move, chance.choice([*legal.others, Call()]))
    bid = _bid(game, chance)
    return Miss(bid) if roll > 0.98 else Play(game.to_move, bid)


def _bid(game, chance):
    legal = game.legal
    spans = [*((span, False) for span in legal.bids), *((span, True) for span in legal.pure_bids)]
    span, pure = chance.choice(spans)
    bid = PlaceBid(min(span.max, span.min + chance.choice([0, 0, 1, 3])), span.face, pure)
    if legal.direction:
        bid = replace(bid, direction=chance.choice([None, "up", "down"]))
    if legal.show:
        hidden = game.state.round.hidden(game.to_move)
        bid = replace(bid, show=tuple(chance.sample(hidden, chance.randrange(len(hidden)))))
    return bid
