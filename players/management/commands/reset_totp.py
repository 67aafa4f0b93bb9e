"""`liarsdice reset_totp`: let an operator who has lost their phone back in."""

from typing import Any

from players.management.player_command import PlayerCommand
from players.models import Player
from players.services import totp


class Command(PlayerCommand):
    help = "Remove an operator's authenticator, so that they can sign in and enrol another."

    def act(self, player: Player, reason: str, options: dict[str, Any]) -> str:
        totp.reset(player=player, reason=reason)
        return f"{player.username} can now sign in with a password alone, and enrol again."
