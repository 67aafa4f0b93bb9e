"""What `liarsdice arena` and `liarsdice bot` share: naming bots and rules, and exit statuses."""

import argparse
from collections.abc import Sequence

from games.arena.guests import BadBot, names_in, strategy_named
from games.engine.rules import OPTIONS, PRESETS, BadRules, Rules, resolve
from games.words.meanings import MEANINGS
from games.words.refusals import explain

FAILED = 1
INTERRUPTED = 130


def bot_names(parser: argparse.ArgumentParser, words: Sequence[str]) -> list[str]:
    names = [name for word in words for name in names_in(word)]
    for name in names:
        try:
            strategy_named(name)
        except BadBot as error:
            parser.error(str(error))
    return names


def add_rules(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("rules", "Options are laid over the preset.")
    group.add_argument("--preset", "--rules", type=_word, choices=list(PRESETS), default="classic")
    for name, option in OPTIONS.items():
        group.add_argument(
            f"--{name.replace('_', '-')}",
            type=int if option.kind is int else _word,
            choices=list(option.values),
            help=str(MEANINGS[name].description),
        )


def rules(parser: argparse.ArgumentParser, args: argparse.Namespace) -> Rules:
    given = {name: value for name in OPTIONS if (value := getattr(args, name)) is not None}
    try:
        return resolve(args.preset, **given)
    except BadRules as error:
        parser.error(str(explain(error)))


def _word(text: str) -> str:
    return text.strip().lower().replace("-", "_")
