"""Signing in and out."""

from liarsdice_server.terminal import token_file
from liarsdice_server.terminal.api import Api, Json, Refused
from liarsdice_server.terminal.console import Console
from liarsdice_server.terminal.typed import Unclear, tidy

CHOICES = ("  1  guest     play at once", "  2  sign in", "  3  register")


def sign_in(api: Api, console: Console) -> Json:
    """The player's profile, asking who they are unless there is a token already."""
    if api.token is None:
        console.say(f"Liar's Dice at {api.server}", *CHOICES)
    while api.token is None:
        try:
            token = _welcome(api, console)["token"]
        except (Refused, Unclear) as error:
            console.say(str(error))
            continue
        api.token = token
        try:
            token_file.save(api.server, token)
        except OSError as error:
            console.say(f"You are signed in, but that cannot be remembered: {error}")
    return api.get("/me")


def _welcome(api: Api, console: Console) -> Json:
    match tidy(console.choose("guest, sign in or register [guest]> ")).replace(" ", ""):
        case "" | "1" | "g" | "guest":
            return api.send("POST", "/guests")
        case "2" | "s" | "signin" | "login":
            body = {"username": console.ask("Username: "), "password": console.secret("Password: ")}
            return api.send("POST", "/tokens", json=body | {"name": "liarsdice play"})
        case "3" | "r" | "register" | "signup":
            return api.send("POST", "/players", json=_new_credentials(console))
    raise Unclear("Type guest, sign in, register or quit.")


def _new_credentials(console: Console) -> Json:
    username, password = console.ask("Username: "), console.secret("Password: ")
    if console.is_terminal and console.secret("Password again: ") != password:
        raise Unclear("The two passwords differ.")
    return {"username": username, "password": password}


def keep(api: Api, console: Console) -> Json:
    """Turn a guest into a registered player, with all their games."""
    return api.send("POST", "/me/password", json=_new_credentials(console))


def sign_out(api: Api, console: Console) -> None:
    for token in api.each("/tokens"):
        if token["current"]:
            api.send("DELETE", f"/tokens/{token['id']}")
            break
    forget(api, console)


def forget(api: Api, console: Console) -> None:
    path = token_file.path_for(api.server)
    api.token = None
    try:
        path.unlink()
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        console.say(f"The old token cannot be deleted: {error}")
