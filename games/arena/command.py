"""`liarsdice arena`: print how often each bot wins, or how far it can be exploited."""

import argparse
import json
import re
import sys
from collections.abc import Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from functools import partial

from games.arena import win_rates
from games.arena.faults import BotFailed
from games.arena.guests import PLAYERS, BadBot, names_in, strategy_named
from games.engine.rules import (
    MAX_SEATS,
    MIN_SEATS,
    OPTIONS,
    PRESETS,
    BadRules,
    Rules,
    as_data,
    resolve,
)
from games.words.meanings import MEANINGS
from games.words.refusals import explain

FAILED = 1
INTERRUPTED = 130
GAMES = 2000
SAMPLES = 100
HANDS = [(1, 1), (2, 1), (1, 2)]
# Each die in play makes a best response some tens of times the work.
MOST_DICE = 6


def main(argv: Sequence[str]) -> int:
    parser = _parser()
    try:
        args = parser.parse_intermixed_args(argv)
        # What a guest prints must not end up in the report.
        with redirect_stdout(sys.stderr):
            report = (_exploit if args.exploit else _match)(parser, args, _rules(parser, args))
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        print("liarsdice arena: interrupted.", file=sys.stderr)
        return INTERRUPTED
    except (BotFailed, BadBot) as failure:
        print(f"liarsdice arena: {failure}", file=sys.stderr)
        return FAILED
    except BrokenProcessPool:
        print("liarsdice arena: a job's process died. Try without --jobs.", file=sys.stderr)
        return FAILED
    print(report)
    return 0


def _match(parser: argparse.ArgumentParser, args: argparse.Namespace, rules: Rules) -> str:
    if args.hands or args.samples:
        parser.error("--hands and --samples go with --exploit")
    names = _names(parser, args.bots or ["hard", "normal"])
    if not MIN_SEATS <= len(names) <= MAX_SEATS:
        parser.error(f"a table seats {MIN_SEATS} to {MAX_SEATS} bots, not {len(names)}")
    games, seed = args.games or GAMES, args.seed
    seats = win_rates.measure(names, rules=rules, seed=seed, games=games, jobs=args.jobs)
    if args.json:
        return json.dumps({"games": games, "seed": seed, "rules": as_data(rules), "seats": seats})
    title = f"{games:,} {'game' if games == 1 else 'games'}, seed {seed}"
    return "\n".join([title, _rules_line(rules), *win_rates.lines(seats)])


def _exploit(parser: argparse.ArgumentParser, args: argparse.Namespace, rules: Rules) -> str:
    # Only this report needs numpy, which is slow to import.
    from games.arena import exploits

    if reason := exploits.refusal(rules):
        parser.error(reason)
    if args.games:
        parser.error("--exploit plays no games, so it does not go with --games")
    names = _names(parser, args.bots)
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
    rules = parser.add_argument_group("rules", "Options are laid over the preset.")
    rules.add_argument("--preset", "--rules", type=_word, choices=list(PRESETS), default="classic")
    for name, option in OPTIONS.items():
        rules.add_argument(
            f"--{name.replace('_', '-')}",
            type=int if option.kind is int else _word,
            choices=list(option.values),
            help=str(MEANINGS[name].description),
        )
    return parser


def _word(text: str) -> str:
    return text.strip().lower().replace("-", "_")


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


def _names(parser: argparse.ArgumentParser, words: Sequence[str]) -> list[str]:
    names = [name for word in words for name in names_in(word)]
    for name in names:
        try:
            strategy_named(name)
        except BadBot as error:
            parser.error(str(error))
    return names


def _rules(parser: argparse.ArgumentParser, args: argparse.Namespace) -> Rules:
    given = {name: value for name in OPTIONS if (value := getattr(args, name)) is not None}
    try:
        return resolve(args.preset, **given)
    except BadRules as error:
        parser.error(str(explain(error)))
