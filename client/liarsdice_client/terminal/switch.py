"""Choosing the language to play in."""

from liarsdice_client import Client, Refused, SignedOut
from liarsdice_client.terminal import language, layout
from liarsdice_client.terminal.console import Console
from liarsdice_client.terminal.language import t
from liarsdice_client.terminal.vocabulary import tidy


def own_name(code: str) -> str:
    return language.locale(code).get_display_name() or code


def named(text: str) -> str | None:
    """Find a language by its code, or by its name in any language on offer."""
    for code in language.codes():
        locale = language.locale(code)
        names = [locale.get_language_name(language.locale(each)) for each in language.codes()]
        if tidy(text) in (tidy(name or code) for name in [own_name(code), *names]):
            return code
    return language.nearest(tidy(text))


def use(api: Client, code: str) -> None:
    language.switch_to(code)
    api.language = code


def choose(api: Client, console: Console, text: str) -> bool:
    """Switch to the language that is named, or else list them. Say whether it switched."""
    if code := named(text):
        use(api, code)
    else:
        console.say(
            t("Type language and then one of these:"),
            *layout.columns((each, own_name(each)) for each in language.codes()),
        )
    console.say(
        t(
            "The translations were made by a language model, and native speakers have not checked"
            " them. Send corrections to whoever runs this server."
        )
    )
    return code is not None


def remember(api: Client, console: Console) -> None:
    try:
        api.update_account(language=language.current())
    except SignedOut:
        raise
    except Refused as refusal:
        console.say(t("Your account could not keep this choice: {why}", why=refusal))
