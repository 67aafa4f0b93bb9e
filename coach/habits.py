"""Finds a player's costliest habits in the graded moves of their games. No Django."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, TypedDict
from uuid import UUID

from games.review.shapes import BLUFF, DIGITS, ERRORS, GOOD, GRADES, PLAIN, STRETCH, ReviewedMove
from languages.messages import Message, mark

GAMES_NEEDED = 10
# A habit shows as an error in so many games and in this share of them, and costs this much a game.
LEAST_GAMES, LEAST_SHARE, LEAST_COST = 3, 0.1, 0.01
# One that need not cost anything against `master` must show in this share of them instead.
STEADY_SHARE = 0.2
MOST_HABITS, MOST_EXAMPLES = 2, 3

# One player's graded moves in a game, by their index in its review.
OwnMoves = Mapping[int, ReviewedMove]


class Example(TypedDict):
    game_id: UUID
    round: int
    move: Annotated[int, "An index into the `moves` of that game's review."]
    loss: float


class Habit(TypedDict):
    habit: Annotated[str, "A stable code, such as `calls_too_soon`. More may come."]
    name: Annotated[str, "In the reader's language, as is `advice`."]
    advice: str
    cost: Annotated[float, "The `loss` of the moves that show it, per reviewed game."]
    shown_in: Annotated[int, "How many of the games have such a move."]
    games: Annotated[list[Example], "The worst such move of up to three games, worst first."]


@dataclass(frozen=True, slots=True)
class Pattern:
    code: str
    name: Message
    advice: Message
    manners: tuple[str, ...]
    # Unless these are given, the fault is to move in those manners where `master` mostly does not.
    # If they are, it is to move in one of these where `master` mostly moves in those.
    instead: tuple[str, ...] = ()
    # Given how often the player and `master` move in those manners, whether the name is fair.
    fits: Callable[[float, float], bool] = lambda _made, _usual: True
    # `master` never adapts, so it hardly punishes how one bluffs. Such habits need no errors.
    grades: tuple[str, ...] = tuple(ERRORS)

    def usual_share(self, move: ReviewedMove) -> float:
        return sum(move["master_manners"].get(manner, 0) for manner in self.manners)

    def shown_by(self, move: ReviewedMove) -> bool:
        return (
            move["grade"] in self.grades
            and move["manner"] in (self.instead or self.manners)
            and (self.usual_share(move) > 0.5) == bool(self.instead)
        )

    def stands_out(self, habit: Habit, games: int) -> bool:
        share = habit["shown_in"] / games
        dear = share >= LEAST_SHARE and habit["cost"] >= LEAST_COST
        steady = GOOD in self.grades and share >= STEADY_SHARE
        return habit["shown_in"] >= LEAST_GAMES and (dear or steady)


PATTERNS = (
    Pattern(
        "calls_too_soon",
        mark("You call too soon"),
        mark("Before you call, count your own dice towards the bid and look for a likely raise."),
        ("call",),
        fits=lambda made, usual: made > usual * 1.25,
    ),
    Pattern(
        "calls_too_late",
        mark("You raise when you should call"),
        mark("When the bid needs more of the unseen dice than is likely, call it."),
        ("call",),
        instead=(PLAIN, BLUFF, STRETCH),
        fits=lambda made, usual: made < usual * 0.7,
    ),
    Pattern(
        "never_bluffs",
        mark("You hardly ever bluff"),
        mark("The safest bid gives your hand away, so now and then bid more than it shows."),
        (BLUFF, STRETCH),
        instead=(PLAIN,),
        fits=lambda made, usual: made < usual * 0.15 and usual >= 10,
        grades=GRADES,
    ),
    Pattern(
        "bluffs_badly",
        mark("You bluff at the wrong times"),
        mark("Bluff while the bid is low, and bid what you hold once a call is likely."),
        (BLUFF,),
        grades=(GOOD, *ERRORS),
    ),
    Pattern(
        "overbids",
        mark("You overbid a face that you hold"),
        mark("With a good face in hand, raise by less and let the others bid too high."),
        (STRETCH,),
        fits=lambda made, usual: made > usual * 1.25,
    ),
    Pattern(
        "exact_too_often",
        mark("You say exact too often"),
        mark("Save exact for when your hand and the bids leave few other counts possible."),
        ("exact",),
        fits=lambda made, usual: made > usual * 1.25,
    ),
)


def graded(moves: Iterable[ReviewedMove], seat: int) -> OwnMoves:
    return {i: move for i, move in enumerate(moves) if move["seat"] == seat and move["grade"]}


def costliest(games: Mapping[UUID, OwnMoves]) -> list[Habit]:
    if len(games) < GAMES_NEEDED:
        return []
    moves = [move for own in games.values() for move in own.values()]
    found = [(each, _measured(each, games)) for each in PATTERNS if _fits(each, moves)]
    sure = [habit for pattern, habit in found if pattern.stands_out(habit, len(games))]
    return sorted(sure, key=lambda each: -each["cost"])[:MOST_HABITS]


def _fits(pattern: Pattern, moves: Sequence[ReviewedMove]) -> bool:
    made = sum(move["manner"] in pattern.manners for move in moves)
    return pattern.fits(made, sum(map(pattern.usual_share, moves)))


def _measured(pattern: Pattern, games: Mapping[UUID, OwnMoves]) -> Habit:
    showing = [
        Example(game_id=game_id, round=move["round"], move=index, loss=move["loss"])
        for game_id, own in games.items()
        for index, move in own.items()
        if pattern.shown_by(move)
    ]
    worst: dict[UUID, Example] = {}
    for example in sorted(showing, key=lambda each: -each["loss"]):
        worst.setdefault(example["game_id"], example)
    return {
        "habit": pattern.code,
        "name": str(pattern.name),
        "advice": str(pattern.advice),
        "cost": round(sum(each["loss"] for each in showing) / len(games), DIGITS),
        "shown_in": len(worst),
        "games": list(worst.values())[:MOST_EXAMPLES],
    }
