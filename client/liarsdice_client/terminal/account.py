"""Signing in and out."""

from liarsdice_client import Client, Refused
from liarsdice_client.models import Account, Welcome
from liarsdice_client.terminal import token_file
from liarsdice_client.terminal.console import Console
from liarsdice_client.terminal.typed import Unclear, tidy

CHOICES = ("  1  guest     play at once", "  2  sign in", "  3  register")


def sign_in(api: Client, console: Console) -> Account:
    """Return the player's account, first asking who they are if there is no token."""
    if api.token is None:
        console.say(f"Liar's Dice at {api.url}", *CHOICES)
    while api.token is None:
        try:
            token = _welcome(api, console).token
        except (Refused, Unclear) as error:
            console.say(str(error))
            continue
        api.token = token
        try:
            token_file.save(api.url, token)
        except OSError as error:
            console.say(f"You are signed in, but that cannot be remembered: {error}")
    return api.account()


def _welcome(api: Client, console: Console) -> Welcome:
    match tidy(console.choose("guest, sign in or register [guest]> ")).replace(" ", ""):
        case "" | "1" | "g" | "guest":
            return api.create_guest()
        case "2" | "s" | "signin" | "login":
            username, password = console.ask("Username: "), console.secret("Password: ")
            return api.create_token(username, password, name="liarsdice play")
        case "3" | "r" | "register" | "signup":
            return api.create_player(*_new_credentials(console))
    raise Unclear("Type guest, sign in, register or quit.")


def _new_credentials(console: Console) -> tuple[str, str]:
    username, password = console.ask("Username: "), console.secret("Password: ")
    if console.is_terminal and console.secret("Password again: ") != password:
        raise Unclear("The two passwords differ.")
    return username, password


def keep(api: Client, console: Console) -> Account:
    """Turn a guest into a registered player, with all their games."""
    username, password = _new_credentials(console)
    return api.set_password(password, username=username)


def sign_out(api: Client, console: Console) -> None:
    for token in api.tokens():
        if token.current:
            api.revoke_token(token.id)
            break
    forget(api, console)


def forget(api: Client, console: Console) -> None:
    path = token_file.path_for(api.url)
    api.token = None
    try:
        path.unlink()
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        console.say(f"The old token cannot be deleted: {error}")
