"""Lets a function that was written for the arena play on a server, through the client."""

from collections.abc import Callable
from dataclasses import fields
from random import Random

import liarsdice_client as client
from games.arena import asking
from games.bots.levels import Strategy
from games.engine.bidding import BidRange
from games.engine.commands import PLAIN_MOVES, Move, PlaceBid
from games.engine.legal import Legal
from games.engine.rules import Rules
from games.engine.state import Bid, Paso
from games.engine.views import TurnView

Turn = client.Turn | client.AsyncTurn


def for_client(bot: Strategy, rng: Random | None = None) -> Callable[[Turn], client.Move | None]:
    """Return a function for the client's `play`, which should be given `out_of_turn=True`."""
    speaker, chance = asking.speaker_of(bot), rng or Random()

    def choose(turn: Turn) -> client.Move | None:
        view = view_of(turn)
        if view.on_turn:
            move, _ = asking.on_turn(bot, view, chance)
            return _for_sending(move)
        said = asking.off_turn(speaker, view, chance) if speaker else None
        return _for_sending(said) if said else None

    return choose


def view_of(turn: Turn) -> TurnView:
    """Return what the engine's `seat_view` gives, from what the API told this seat."""
    game, current, legal = turn.game, turn.round, turn.legal
    allowed = legal.others
    return TurnView(
        rules=Rules(**{each.name: getattr(game.rules, each.name) for each in fields(Rules)}),
        seat=turn.seat,
        hand=tuple(turn.dice),
        dice_counts=tuple(seat.dice_count for seat in game.seats),
        ones_wild=current.ones_wild,
        palifico=current.palifico,
        locked_face=current.locked_face,
        bids=tuple(
            Bid(**bid.model_dump(exclude={"show"}), show=tuple(bid.show)) for bid in current.bids
        ),
        legal=Legal(
            bids=tuple(BidRange(**span.model_dump()) for span in legal.bids),
            others=tuple(move for move in PLAIN_MOVES if allowed.get(move.type)),
            pure_bids=tuple(BidRange(**span.model_dump()) for span in legal.pure_bids),
            show=legal.show,
            direction=legal.direction,
        ),
        passes=tuple(Paso(each.seat, each.after) for each in current.passes),
        lives=tuple(seat.lives for seat in game.seats if seat.lives is not None),
        on_turn=not turn.out_of_turn,
    )


def _for_sending(move: Move) -> client.Move:
    if isinstance(move, PlaceBid):
        return client.Bid(
            move.quantity, move.face, pure=move.pure, direction=move.direction, show=move.show
        )
    return client.OtherMove(move.type)
