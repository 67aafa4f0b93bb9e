"""A bot that plays one game against the server's own: python examples/bot.py [SERVER_URL]"""

import sys

from liarsdice_client import Bid, Call, Client, ClientError, Move, Turn
from liarsdice_client.models import BidRange


def choose(turn: Turn) -> Move:
    unseen = turn.round.dice_in_play - len(turn.dice)

    def spare(bids: BidRange) -> float:
        """How many more of this face we expect than the least bid needs."""
        counted = {bids.face, 1} if turn.round.ones_wild else {bids.face}
        return sum(die in counted for die in turn.dice) + unseen * len(counted) / 6 - bids.min

    best = max(turn.legal.bids, key=spare, default=None)
    if best is None or (turn.legal.call and spare(best) < -0.5):
        return Call()
    return Bid(best.min, best.face)


if __name__ == "__main__":
    try:
        with Client.guest(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000") as me:
            game = me.create_game(bots=["easy"])
            for turn in me.turns(game.id):
                turn.play(choose(turn))
            print(me.invite_link(game), "won" if me.game(game.id).winner == 0 else "lost")
    except (ClientError, ValueError) as error:
        sys.exit(str(error))
