"""The signed links in mail. Nothing is stored: a link dies when what it was signed over changes."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta

from django.utils.crypto import constant_time_compare, salted_hmac

from languages.messages import Message, because
from liarsdice_server import timekeeping
from liarsdice_server.network import own_address
from liarsdice_server.problems import Problem
from players.models import Player

TOKEN = re.compile(r"([0-9a-f]{32})-([0-9a-f]{1,10})-([0-9a-f]{40})")


@dataclass(frozen=True, slots=True)
class Link:
    path: str
    lasts: timedelta
    # Says what to do when the link no longer works.
    refusal: Message
    dies_with_password: bool = False
    # Whether it ends when access to the account is revoked.
    revocable: bool = True

    def url_for(self, player: Player) -> str:
        expires = f"{int((timekeeping.now() + self.lasts).timestamp()):x}"
        token = f"{player.id.hex}-{expires}-{self._signature(player, expires)}"
        return f"{own_address.url()}{self.path}?token={token}"

    def holder(self, token: str, *, lock: bool = False) -> Player:
        """Return the player whom a valid token was made for. The whole link works too."""
        if found := TOKEN.search(token.lower()):
            player_id, expires, signature = found.groups()
            players = Player.objects.select_for_update(no_key=True) if lock else Player.objects
            player = players.filter(id=player_id).first()
            if (
                player
                and constant_time_compare(signature, self._signature(player, expires))
                and timekeeping.now().timestamp() < int(expires, 16)
            ):
                return player
        raise Problem(
            "invalid_request",
            self.refusal,
            errors={"token": [str(self.refusal)]},
            error_reasons={"token": [self.refusal.as_data()]},
        )

    def addressee(self, token: str) -> Player | None:
        """Return the player whom an unexpired token names, without checking its signature."""
        found = TOKEN.search(token.lower())
        if found is None or timekeeping.now().timestamp() >= int(found[2], 16):
            return None
        return Player.objects.filter(id=found[1]).first()

    def _signature(self, player: Player, expires: str) -> str:
        password = player.password if self.dies_with_password else ""
        stamp = player.access_stamp if self.revocable else ""
        signed = f"{player.id} {expires} {player.email_version} {player.email} {password}{stamp}"
        return salted_hmac(self.path, signed, algorithm="sha256").hexdigest()[:40]


CONFIRM = Link(
    "/account/confirm",
    timedelta(days=3),
    because(
        "dead_confirmation_link",
        "This link is incomplete, used or out of date. Ask for a new one in your settings.",
    ),
)
RESET = Link(
    "/account/password",
    timedelta(hours=1),
    because("dead_reset_link", "This link is incomplete, used or out of date. Ask for a new one."),
    dies_with_password=True,
)
# An operator hands this one over, which may take a while. It opens the same page.
RECOVERY = replace(RESET, lasts=timedelta(days=3))
UNSUBSCRIBE = Link(
    "/account/unsubscribe",
    timedelta(days=3650),
    because(
        "dead_unsubscribe_link",
        "This link is incomplete, used or out of date. Turn mail off in your settings.",
    ),
    revocable=False,
)
