"""Dice, bids and moves, in words."""

from collections.abc import Iterable

from liarsdice_client.models import NamedMove, PlacedBid, ResolvedRules
from liarsdice_client.terminal import vocabulary
from liarsdice_client.terminal.language import t, tn


class Quantity(int):
    """A bid's quantity: it chooses a plural as a number does, and is written as it is said."""

    def __str__(self) -> str:
        return vocabulary.quantity(int(self))


def dice(count: int) -> str:
    return tn("{count} die", "{count} dice", count=count)


def lives(count: int) -> str:
    return tn("{count} life", "{count} lives", count=count)


def _is_star(rules: ResolvedRules, face: int) -> bool:
    return face == 1 and rules.ones == "stars"


def die(rules: ResolvedRules, face: int) -> str:
    return "*" if _is_star(rules, face) else str(face)


def hand(rules: ResolvedRules, faces: Iterable[int]) -> str:
    return " ".join(die(rules, face) for face in faces)


def of_face(rules: ResolvedRules, quantity: int, face: int) -> str:
    count = Quantity(quantity)
    if _is_star(rules, face):
        return tn("{count} star", "{count} stars", count=count)
    return {
        1: tn("{count} one", "{count} ones", count=count),
        2: tn("{count} two", "{count} twos", count=count),
        3: tn("{count} three", "{count} threes", count=count),
        4: tn("{count} four", "{count} fours", count=count),
        5: tn("{count} five", "{count} fives", count=count),
        6: tn("{count} six", "{count} sixes", count=count),
    }[face]


def in_words(rules: ResolvedRules, bid: PlacedBid | NamedMove) -> str:
    claim = of_face(rules, bid.quantity, bid.face)
    return t("{bid} pure", bid=claim) if bid.pure else claim


def move_word(move_type: str) -> str:
    """Return what a player types for a move that is not a bid."""
    return vocabulary.shown("liar" if move_type == "call" else move_type)


def as_typed(rules: ResolvedRules, move: NamedMove) -> str:
    """Return what a player would type to make this move."""
    if move.type != "bid":
        return move_word(move.type)
    words = [in_words(rules, move)]
    if move.direction:
        words.append(vocabulary.shown(move.direction))
    if move.show:
        words += [vocabulary.shown("show"), hand(rules, move.show)]
    return " ".join(words)
