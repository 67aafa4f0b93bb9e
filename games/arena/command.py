"""`liarsdice arena`: play a line-up of bots and print how often each seat wins."""

import argparse
import sys
from collections.abc import Sequence

from tqdm import tqdm

from games.arena.matches import Score, play_match
from games.arena.variations import VARIATIONS
from games.bots.levels import LEVELS
from games.engine.rules import MAX_SEATS, MIN_SEATS, OPTIONS, PRESETS, BadRules, Rules, resolve

PLAYERS = {**LEVELS, **VARIATIONS}
INTERRUPTED = 130


def main(argv: Sequence[str]) -> int:
    parser = _parser()
    try:
        args = parser.parse_intermixed_args(argv)
        names, rules = _lineup(parser, args.bots), _rules(parser, args)
    except SystemExit as stop:
        return int(stop.code or 0)
    try:
        with tqdm(range(args.games), unit="game", leave=False) as games:
            lineup = [PLAYERS[name] for name in names]
            scores = play_match(lineup, rules=rules, seed=args.seed, games=games)
    except KeyboardInterrupt:
        print("liarsdice arena: interrupted.", file=sys.stderr)
        return INTERRUPTED
    options = ", ".join(f"{name} {getattr(rules, name)}" for name in OPTIONS)
    print(f"{args.games:,} {'game' if args.games == 1 else 'games'}, seed {args.seed}")
    print(f"Rules: {options}\n")
    print(f"{'Seat':<6}{'Bot':<9}{'Wins':>7}{'Rate':>8}{'95% interval':>18}  CPU ms: mean     max")
    for seat, (name, score) in enumerate(zip(names, scores, strict=True)):
        print(_row(seat, name, score))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="liarsdice arena",
        description="Play bots against each other, with no server, and print their win rates.",
        epilog="example: liarsdice arena hard normal normal --games 500 --preset perudo",
    )
    parser.add_argument(
        "bots",
        nargs="*",
        metavar="BOT",
        help=f"one for each seat, from: {', '.join(PLAYERS)} (default: hard normal)",
    )
    parser.add_argument("--games", type=_count, default=2000, help="how many (default: 2000)")
    parser.add_argument("--seed", type=int, default=1, help="fixes dice and choices (default: 1)")
    rules = parser.add_argument_group("rules", "Options are laid over the preset.")
    rules.add_argument("--preset", "--rules", type=_word, choices=list(PRESETS), default="classic")
    for name, option in OPTIONS.items():
        rules.add_argument(
            f"--{name.replace('_', '-')}",
            type=int if name == "dice" else _word,
            choices=list(option.values),
            help=option.description,
        )
    return parser


def _word(text: str) -> str:
    return text.strip().lower().replace("-", "_")


def _count(text: str) -> int:
    try:
        count = int(text.replace(",", ""))
    except ValueError:
        count = 0
    if not 1 <= count <= 10**9:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to a billion")
    return count


def _lineup(parser: argparse.ArgumentParser, words: Sequence[str]) -> list[str]:
    names = " ".join(words).replace(",", " ").lower().split() if words else ["hard", "normal"]
    for name in names:
        if name not in PLAYERS:
            parser.error(f"unknown bot {name!r}; choose from: {', '.join(PLAYERS)}")
    if not MIN_SEATS <= len(names) <= MAX_SEATS:
        parser.error(f"a table seats {MIN_SEATS} to {MAX_SEATS} bots, not {len(names)}")
    return names


def _rules(parser: argparse.ArgumentParser, args: argparse.Namespace) -> Rules:
    given = {name: value for name in OPTIONS if (value := getattr(args, name)) is not None}
    try:
        return resolve(args.preset, **given)
    except BadRules as error:
        parser.error(str(error))


def _row(seat: int, name: str, score: Score) -> str:
    low, high = score.interval
    interval = f"{low:.1%} to {high:.1%}"
    mean = score.thinking / max(score.decisions, 1)
    return (
        f"{seat:<6}{name:<9}{score.wins:>7,}{score.rate:>8.1%}{interval:>18}"
        f"{mean * 1000:>14.2f}{score.slowest * 1000:>8.1f}"
    )
