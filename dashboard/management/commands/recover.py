"""`liarsdice recover`: give an account back to its owner."""

from typing import Any

from games.services import moderation
from players import links
from players.management.player_command import PlayerCommand
from players.models import Player


class Command(PlayerCommand):
    help = "Remove every way into an account, and print a one-time link for its owner."

    def act(self, player: Player, reason: str, options: dict[str, Any]) -> str:
        link = moderation.recover(actor=None, reason=reason, player_id=player.id)
        suspended = "" if player.is_active else " They are suspended, so reinstate them first."
        return (
            f"Nobody can get into {player.username} now. Give this link to the owner, who chooses"
            f" a password there. It works once, within {links.RECOVERY.lasts.days} days."
            f"{suspended}\n{link}"
        )
