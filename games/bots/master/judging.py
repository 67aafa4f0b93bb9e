"""What each move is worth in chances of winning the game, on what its mover could know."""

from games.bots import master
from games.bots.master import duels, general
from games.bots.master.chances import win_chances
from games.bots.master.coverage import covers
from games.bots.odds import held
from games.engine.commands import Call, Exact, Move
from games.engine.views import TurnView


def losses(view: TurnView) -> dict[Move, float]:
    """Return the winning chance that each legal move gives up, if all then play as `master`.

    One that `master` also makes gives up none. Where `covers` is false, no move is judged.
    """
    if not covers(view):
        return {}
    chances, own, at_stake = _round_chances(view), master.policy(view), stake(view)
    usual = sum(chances[move] * probability for move, probability in own.items())
    return {
        move: 0.0 if move in own else max(usual - chance, 0.0) * at_stake
        for move, chance in chances.items()
    }


def stake(view: TurnView) -> float:
    """Return how much likelier the mover is to win if a rival loses a die than if they do."""
    rivals = [seat for seat, dice in enumerate(view.dice_counts) if dice and seat != view.seat]
    best = sum(_chance_if_lost_by(view, rival) for rival in rivals) / len(rivals)
    return max(best - _chance_if_lost_by(view, view.seat), 0.0)


def _round_chances(view: TurnView) -> dict[Move, float]:
    """Value each move, from 0 if the mover is sure to lose a die to 1 if a rival is."""
    if solved := duels.values(view):
        return solved
    chances = {move: min(max((worth + 1) / 2, 0), 1) for move, worth in general.worth(view).items()}
    # The network never weighs a move that the hand alone shows to be lost.
    if standing := view.standing:
        needed = standing.quantity - held(view, standing.face)
        if needed <= 0:
            chances[Call()] = 0
        if view.legal.exact and not 0 <= needed <= view.dice_in_play - len(view.hand):
            chances[Exact()] = 0
    return chances


def _chance_if_lost_by(view: TurnView, loser: int) -> float:
    dice = [count - (seat == loser) for seat, count in enumerate(view.dice_counts)]
    rival = next(seat for seat, count in enumerate(view.dice_counts) if count and seat != loser)
    opener = loser if view.rules.opener == "loser" else rival if loser == view.seat else view.seat
    return win_chances(view.rules, dice, opener)[view.seat]
