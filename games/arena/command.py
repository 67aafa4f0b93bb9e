"""`liarsdice arena`: print how often each bot wins, or how far it can be exploited."""

import argparse
import json
import re
import sys
from collections.abc import Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import nullcontext, redirect_stdout
from functools import partial
from typing import TextIO

from games.arena import arguments, win_rates
from games.arena.arguments import FAILED, INTERRUPTED
from games.arena.export_file import STANDARD_OUTPUT, Unwritable, writing_to
from games.arena.faults import BotFailed
from games.arena.guests import PLAYERS, BadBot
from games.engine.rules import MAX_SEATS, MIN_SEATS, OPTIONS, Rules, as_data

GAMES = 2000
SAMPLES = 100
HANDS = [(1, 1), (2, 1), (1, 2)]
# Each die in play makes a best response some tens of times the work.
MOST_DICE = 6


def main(argv: Sequence[str]) -> int:
    parser = _parser()
    try:
        args = parser.parse_intermixed_args(argv)
        rules, stdout = arguments.rules(parser, args), sys.stdout
        # What a guest prints must not end up in the report.
        with redirect_stdout(sys.stderr):
            report = (
                _exploit(parser, args, rules)
                if args.exploit
                else _match(parser, args, rules, stdout)
            )
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        print("liarsdice arena: interrupted.", file=sys.stderr)
        return INTERRUPTED
    except (BotFailed, BadBot, Unwritable) as failure:
        print(f"liarsdice arena: {failure}", file=sys.stderr)
        return FAILED
    except BrokenProcessPool:
        print("liarsdice arena: a job's process died. Try without --jobs.", file=sys.stderr)
        return FAILED
    print(report, file=sys.stderr if args.export == STANDARD_OUTPUT else stdout)
    return 0


def _match(
    parser: argparse.ArgumentParser, args: argparse.Namespace, rules: Rules, stdout: TextIO
) -> str:
    if args.hands or args.samples:
        parser.error("--hands and --samples go with --exploit")
    names = arguments.bot_names(parser, args.bots or ["hard", "normal"])
    if not MIN_SEATS <= len(names) <= MAX_SEATS:
        parser.error(f"a table seats {MIN_SEATS} to {MAX_SEATS} bots, not {len(names)}")
    games, seed = args.games or GAMES, args.seed
    with nullcontext() if args.export is None else writing_to(args.export, stdout) as export:
        seats = win_rates.measure(
            names, rules=rules, seed=seed, games=games, jobs=args.jobs, export=export
        )
    if args.json:
        return json.dumps({"games": games, "seed": seed, "rules": as_data(rules), "seats": seats})
    title = f"{games:,} {'game' if games == 1 else 'games'}, seed {seed}"
    return "\n".join([title, _rules_line(rules), *win_rates.lines(seats)])


def _exploit(parser: argparse.ArgumentParser, args: argparse.Namespace, rules: Rules) -> str:
    # Only this report needs numpy, which is slow to import.
    from games.arena import exploits

    if args.export is not None:
        parser.error("--exploit has no games to write, so it does not go with --export")
    if reason := exploits.refusal(rules):
        parser.error(reason)
    if args.games:
        parser.error("--exploit plays no games, so it does not go with --games")
    names = arguments.bot_names(parser, args.bots)
    if not names:
        parser.error("--exploit needs a bot to measure, as in: liarsdice arena --exploit hard")
    hands = args.hands or ([(args.dice, args.dice)] if args.dice else HANDS)
    for first, second in hands:
        if first + second > MOST_DICE:
            parser.error(
                f"--exploit takes up to {MOST_DICE} dice in play, not {first}v{second};"
                " choose fewer with --hands"
            )
        if max(first, second) > rules.dice:
            parser.error(f"--hands {first}v{second} cannot arise with --dice {rules.dice}")
    samples = args.samples or SAMPLES
    cases = exploits.measure(
        names, rules=rules, hands=hands, samples=samples, seed=args.seed, jobs=args.jobs
    )
    if args.json:
        return json.dumps({"seed": args.seed, "rules": as_data(rules), "cases": cases})
    title = "What a best response wins in one round, scored +1 or -1 (0 is perfect play)"
    return "\n".join([title, _rules_line(rules), *exploits.lines(cases)])


def _rules_line(rules: Rules) -> str:
    return "Rules: " + ", ".join(f"{name} {getattr(rules, name)}" for name in OPTIONS)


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
        help=f"one for each seat: {', '.join(PLAYERS)}, path/to/file.py:function or"
        " module:function (default: hard normal)",
    )
    parser.add_argument("--games", type=partial(_count, 10**9), help=f"how many (default: {GAMES})")
    parser.add_argument("--seed", type=int, default=1, help="fixes dice and choices (default: 1)")
    parser.add_argument(
        "--jobs", type=partial(_count, 256), default=1, help="processes to use (default: 1)"
    )
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument(
        "--export",
        metavar="FILE",
        help="write the games, one export to a line, for liarsdice verify; - for standard output",
    )
    exploit = parser.add_argument_group("exploitability")
    exploit.add_argument(
        "--exploit",
        action="store_true",
        help="play no games, but find what a best response wins from each bot in one round",
    )
    exploit.add_argument(
        "--hands",
        type=_hands,
        action="extend",
        help="the two players' dice, the opener's first (default: 1v1,2v1,1v2, or --dice each)",
    )
    exploit.add_argument(
        "--samples",
        type=partial(_count, 10**6),
        help=f"answers drawn in each position from a bot with no policy (default: {SAMPLES})",
    )
    arguments.add_rules(parser)
    return parser


def _count(most: int, text: str) -> int:
    in_thousands = re.fullmatch(r"\d{1,3}(,\d{3})+", text.strip())
    try:
        count = int(text.replace(",", "") if in_thousands else text)
    except ValueError:
        count = 0
    if not 1 <= count <= most:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a whole number from 1 to {most:,} in plain digits"
        )
    return count


def _hands(text: str) -> list[tuple[int, int]]:
    pair = re.compile(r"([1-9])\s*(?:vs?\.?|against|[x×:-])\s*([1-9])", re.IGNORECASE)
    found = pair.findall(text)
    if not found or pair.sub("", text).replace(",", "").strip():
        raise argparse.ArgumentTypeError(f"{text!r} is not like 2v1, or 1v1,2v1")
    return [(int(first), int(second)) for first, second in found]
