"""`liarsdice verify FILE`."""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing, nullcontext
from itertools import chain
from pathlib import Path
from typing import TextIO

from games.verify import report
from games.verify.export import values_that_fit, verify
from games.verify.faults import Fault, Unreadable, Wrong, printable, quoted
from games.verify.reading import Piece, parse, pieces

SOUND, WRONG, UNREADABLE = 0, 1, 2


def main(argv: Sequence[str]) -> int:
    try:
        options = _parser().parse_args(argv)
    except SystemExit as stop:
        return UNREADABLE if stop.code else SOUND
    try:
        with closing(_load(options.file)) as found:
            first = next(found)
            if first.line is not None:
                return _check_lines(chain([first], found), options.commitment, options.entropy)
        parsed = parse(first)
        game = verify(parsed, commitment=options.commitment, entropies=options.entropy)
    except Fault as fault:
        return _complain(fault)
    fitting = values_that_fit(parsed, game)
    said = report.of_one_game(game, fitting, options.commitment, options.entropy)
    _say("\n".join(said), sys.stdout)
    return SOUND


def _complain(fault: Fault, where: str = "") -> int:
    wrong = isinstance(fault, Wrong)
    _say(f"{'FAILED' if wrong else 'Cannot verify'}: {where}{fault}", sys.stderr)
    return WRONG if wrong else UNREADABLE


def _check_lines(lines: Iterable[Piece], commitment: str | None, entropies: Sequence[str]) -> int:
    """Verify each line, and name every bad one. What the player noted may be of any one game."""
    outcomes: Counter[int] = Counter()
    unmatched = {*filter(None, [commitment]), *entropies}
    moves = without_entropy = 0
    for line in lines:
        try:
            game = verify(parse(line))
        except Fault as fault:
            outcomes[_complain(fault, f"line {line.line}: ")] += 1
            continue
        outcomes[SOUND] += 1
        moves += game.moves
        without_entropy += not any(game.entropies)
        if commitment in (None, game.commitment):
            unmatched -= {commitment, *game.entropies}
    if outcomes[SOUND] < outcomes.total():
        _say(f"Games that verified: {outcomes[SOUND]:,} of {outcomes.total():,}.", sys.stderr)
        return WRONG if outcomes[WRONG] else UNREADABLE
    if unmatched:
        raise Wrong(f"No game has what you noted: {', '.join(map(quoted, sorted(unmatched)))}.")
    said = report.of_many_games(games=outcomes[SOUND], moves=moves, without_entropy=without_entropy)
    _say("\n".join(said), sys.stdout)
    return SOUND


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="liarsdice verify",
        description="Check every die and every move of exported games, with no server.",
        epilog="Exits with 0 if all is sound, 1 if something is wrong, 2 if it could not check.",
    )
    parser.add_argument(
        "file", metavar="FILE", help="an export, or one to a line; - for standard input"
    )
    parser.add_argument(
        "--commitment", type=_commitment, metavar="HEX", help="the one you noted before the game"
    )
    parser.add_argument(
        "--entropy",
        type=_entropy,
        action="append",
        default=[],
        metavar="HEX",
        help="the entropy you sent; repeat it to check other players' too",
    )
    return parser


def _commitment(pasted: str) -> str:
    return _hex(pasted, "{64}", "64")


def _entropy(pasted: str) -> str:
    return _hex(pasted, "{1,64}", "1 to 64")


def _hex(pasted: str, repeat: str, length: str) -> str:
    """Drop what a copy picks up: spaces, line breaks, invisible marks, quotes and a comma."""
    visible = "".join(char for char in pasted if char.isprintable() and not char.isspace())
    digits = visible.strip("\"'`,.\u2018\u2019\u201c\u201d").lower().removeprefix("0x")
    if not re.fullmatch(f"[0-9a-f]{repeat}", digits):
        raise argparse.ArgumentTypeError(f"give {length} hex digits, not {quoted(pasted)}")
    return digits


def _load(name: str) -> Generator[Piece, None, None]:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as stream:
            yield from pieces(stream)
    except OSError as error:
        raise Unreadable(f"{printable(name)}: {error.strerror}.") from None


def _say(text: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream)
