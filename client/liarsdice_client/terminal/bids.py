"""Dice, bids and moves, in words."""

from collections.abc import Iterable

from liarsdice_client.models import NamedMove, PlacedBid, ResolvedRules

FACES = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


def dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def lives(count: int) -> str:
    return "1 life" if count == 1 else f"{count} lives"


def _is_star(rules: ResolvedRules, face: int) -> bool:
    return face == 1 and rules.ones == "stars"


def die(rules: ResolvedRules, face: int) -> str:
    return "*" if _is_star(rules, face) else str(face)


def hand(rules: ResolvedRules, faces: Iterable[int]) -> str:
    return " ".join(die(rules, face) for face in faces)


def face_name(rules: ResolvedRules, face: int) -> str:
    return "star" if _is_star(rules, face) else FACES[face]


def of_face(rules: ResolvedRules, quantity: int, face: int) -> str:
    plural = "" if quantity == 1 else "es" if face == 6 else "s"
    return f"{quantity} {face_name(rules, face)}{plural}"


def in_words(rules: ResolvedRules, bid: PlacedBid | NamedMove) -> str:
    claim = of_face(rules, bid.quantity, bid.face)
    return f"{claim} pure" if bid.pure else claim


def move_word(move_type: str) -> str:
    """Return what a player types for a move that is not a bid."""
    return "liar" if move_type == "call" else move_type


def as_typed(rules: ResolvedRules, move: NamedMove) -> str:
    """Return what a player would type to make this move."""
    if move.type != "bid":
        return move_word(move.type)
    words = [in_words(rules, move)]
    if move.direction:
        words.append(move.direction)
    if move.show:
        words += ["show", hand(rules, move.show)]
    return " ".join(words)
