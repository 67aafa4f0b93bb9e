"""Signing in and out."""

from functools import partial

from liarsdice_client import Client, Refused
from liarsdice_client.models import Account, SiteCard
from liarsdice_client.terminal import layout, switch, token_file, vocabulary
from liarsdice_client.terminal.console import Console
from liarsdice_client.terminal.language import mark, t
from liarsdice_client.terminal.typed import Unclear

# Every server knows the terminal game as this OAuth client.
CLIENT_ID = "00000000-0000-4000-8000-000000000001"
SCOPES = ("play", "account")
CHOICES = (
    mark("1 browser  approve this terminal from a browser on any device"),
    mark("2 sign in  give your name and password here"),
    mark("3 register  make an account"),
    mark("4 guest  play at once"),
    mark("language  play in another language"),
)
CLOSED = mark("This server takes no new players.")
DEVICE_ENDINGS = {
    "access_denied": mark("The sign-in was refused in the browser."),
    "expired_token": mark("The code has expired. Type browser for a new one."),
}


def resume(api: Client) -> None:
    """Take up the sign-in that was remembered, if there is one."""
    api.token, refresh_token = token_file.load(api.url)
    if refresh_token:
        api.renew_token = partial(_renew, api)


def _renew(api: Client, refused: str) -> str | None:
    try:
        with token_file.locked(api.url):
            token, refresh_token = token_file.load(api.url)
            if not refresh_token:
                return None
            if token != refused:  # Another terminal has renewed it.
                return token
            tokens = api.refresh_tokens(CLIENT_ID, refresh_token)
            token_file.save(api.url, tokens.access_token, tokens.refresh_token)
            return tokens.access_token
    except OSError:
        return None


def sign_in(api: Client, console: Console) -> Account:
    """Return the player's account, first asking who they are if there is no token."""
    site = api.site()
    if site.notice:
        console.say(t("Notice: {text}", text=site.notice.text))
    if api.token is None:
        _offer(api, console, site)
    while api.token is None:
        line = console.choose(t("browser, sign in, register or guest [guest]>") + " ")
        word, rest = vocabulary.command(line)
        if word == "language":
            if switch.choose(api, console, rest):
                _offer(api, console, site)
            continue
        try:
            api.token, refresh_token = _tokens(api, console, line)
        except (Refused, Unclear) as error:
            console.say(str(error))
            continue
        try:
            token_file.save(api.url, api.token, refresh_token)
        except OSError as error:
            console.say(t("You are signed in, but that cannot be remembered: {error}", error=error))
        else:
            resume(api)
    return api.account()


def _offer(api: Client, console: Console, site: SiteCard) -> None:
    console.say(t("Liar's Dice at {address}", address=api.url), *layout.help_lines(CHOICES))
    if site.registration == "invite":
        console.say(t("This server is by invitation. To register, you need an invitation link."))
    if site.registration == "closed":
        console.say(str(CLOSED))
    else:
        console.say(t("Privacy: {address}", address=site.privacy_url))
        console.say(t("Terms: {address}", address=site.terms_url))


def _tokens(api: Client, console: Console, choice: str) -> tuple[str, str | None]:
    """Sign in as the player chose. Return the token, and a refresh token if it has one."""
    match vocabulary.whole_command(choice).replace(" ", ""):
        case "1" | "b" | "browser":
            return _by_browser(api, console)
        case "2" | "s" | "signin" | "login":
            username, password = _credentials(console)
            return api.create_token(username, password, name="liarsdice play").token, None
        case "3" | "r" | "register" | "signup":
            invitation = _invitation(api, console)
            return api.create_player(*_new_credentials(console), invitation=invitation).token, None
        case "" | "4" | "g" | "guest":
            return api.create_guest().token, None
    raise Unclear(t("Type browser, sign in, register, guest or quit."))


def _by_browser(api: Client, console: Console) -> tuple[str, str | None]:
    code = api.start_device_sign_in(CLIENT_ID, scopes=SCOPES)
    console.say(
        t(
            "Open {address} and enter the code {code}",
            address=code.verification_uri,
            code=code.user_code,
        ),
        t("Waiting for you to approve it. Press Ctrl-C to go back."),
    )
    try:
        tokens = api.finish_device_sign_in(CLIENT_ID, code)
    except KeyboardInterrupt:
        raise Unclear(t("You have not signed in.")) from None
    except Refused as refusal:
        raise Unclear(str(DEVICE_ENDINGS.get(refusal.code, refusal))) from None
    return tokens.access_token, tokens.refresh_token


def _invitation(api: Client, console: Console) -> str | None:
    """Ask for an invitation if the server needs one, or say that it takes nobody."""
    registration = api.site().registration
    if registration == "closed":
        raise Unclear(str(CLOSED))
    return console.ask(t("Invitation link:") + " ") if registration == "invite" else None


def _credentials(console: Console) -> tuple[str, str]:
    return console.ask(t("Username:") + " "), console.secret(t("Password:") + " ")


def _new_credentials(console: Console) -> tuple[str, str]:
    username, password = _credentials(console)
    if console.is_terminal and console.secret(t("Password again:") + " ") != password:
        raise Unclear(t("The two passwords differ."))
    return username, password


def keep(api: Client, console: Console) -> Account:
    """Turn a guest into a registered player, with all their games."""
    invitation = _invitation(api, console)
    username, password = _new_credentials(console)
    return api.set_password(password, username=username, invitation=invitation)


def sign_out(api: Client, console: Console) -> None:
    _, refresh_token = token_file.load(api.url)
    if refresh_token:
        api.revoke_tokens(CLIENT_ID, refresh_token)
    elif token := next((each for each in api.tokens() if each.current), None):
        api.revoke_token(token.id)
    forget(api, console)


def forget(api: Client, console: Console) -> None:
    path = token_file.path_for(api.url)
    api.token = api.renew_token = None
    try:
        path.unlink()
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        console.say(t("The old token cannot be deleted: {error}", error=error))
