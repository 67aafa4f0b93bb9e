"""The base of commands that act on one player and leave an audit entry."""

from typing import Any

from django.core.management import CommandError, CommandParser

from players.management.audited_command import AuditedCommand
from players.models import Player


class PlayerCommand(AuditedCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", help="Their name or a former one, in any letter case.")
        super().add_arguments(parser)

    def act(self, player: Player, reason: str, options: dict[str, Any]) -> str:
        """Do the command's work on the player, and return what to print."""
        raise NotImplementedError

    def perform(self, reason: str, options: dict[str, Any]) -> str:
        player = Player.objects.ever_named(options["username"]).first()
        if player is None:
            raise CommandError(f"No player is or was named {options['username']!r}.")
        return self.act(player, reason, options)
