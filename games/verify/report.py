"""What `liarsdice verify` says of a sound game: first what it checked, then what it could not."""

from collections.abc import Iterator, Mapping, Sequence

from games.verify.export import Verified
from games.verify.faults import quoted

VERIFIED = "Verified: every hand follows from the seed, and every logged move is legal."
NO_PROOF = "so this does not show that the server could not pick the dice."
OWN_WORD = "Not verified, and only the file's own word:"
UNSIGNED = (
    "  That these were the moves made, since an export is not signed.",
    "  All times, clocks, ratings, ids and labels, and the wording of the house rules.",
)


def of_one_game(
    game: Verified,
    fitting: Mapping[str, set[int | str]],
    commitment: str | None,
    entropies: Sequence[str],
) -> Iterator[str]:
    """Yield the report. `fitting` is from `values_that_fit`; the rest is what the player noted."""
    shown = [name for name, values in fitting.items() if len(values) == 1]
    if game.rounds:
        yield VERIFIED
        yield f"  Seats: {len(game.names)}. Rounds: {game.rounds}. Moves: {game.moves}."
        yield f"  Rules that the play shows: {_rules(game, shown)}"
        if game.winner is None:
            yield "  The log ends with the game cancelled, and no winner."
        else:
            yield f"  Winner by these moves: seat {game.winner}"
    else:
        yield "Verified: the seed matches the commitment. The log ends before any dice were dealt."
    yield f"  Commitment: {game.commitment}"
    if commitment:
        yield "  It is the commitment that you noted."
    else:
        yield "  Compare it with the one shown before the game, or pass that as --commitment."
    for entropy in entropies:
        seats = [f"seat {seat}" for seat, given in enumerate(game.entropies) if given == entropy]
        yield f"  Entropy {entropy} is that of {' and '.join(seats)}."
    if game.rounds and not any(game.entropies):
        yield f"  Nobody gave entropy, {NO_PROOF}"

    yield f"\n{OWN_WORD}"
    for seat, name in enumerate(game.names):
        yield f"  That seat {seat} was {quoted(name)}."
    if unshown := [name for name in fitting if name not in shown]:
        yield f"  Rules that the play does not settle: {_rules(game, unshown)}"
    yield from UNSIGNED


def of_many_games(*, games: int, moves: int, without_entropy: int) -> Iterator[str]:
    yield VERIFIED
    yield f"  Games: {games:,}. Moves: {moves:,}."
    if without_entropy:
        yield f"  In {without_entropy:,} of them nobody gave entropy, {NO_PROOF}"
    yield f"\n{OWN_WORD}"
    yield "  Who sat where, and any rule that a game's play does not settle."
    yield "  That no game is missing or repeated, and each commitment that you did not note."
    yield from UNSIGNED


def _rules(game: Verified, names: Sequence[str]) -> str:
    return ", ".join(f"{name} {getattr(game.rules, name)}" for name in names)
