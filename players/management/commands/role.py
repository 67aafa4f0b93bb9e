"""`liarsdice role`: give a player a role in the admin, or take it away."""

from typing import Any

from django.core.management import CommandParser

from players.management.player_command import PlayerCommand
from players.models import Player
from players.services import roles


class Command(PlayerCommand):
    help = "Give a player a role in the admin. It replaces any access that they have."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("role", type=str.lower, choices=[*roles.POWERS, roles.NONE])

    def act(self, player: Player, reason: str, options: dict[str, Any]) -> str:
        before = roles.assign(actor=None, reason=reason, player_id=player.id, role=options["role"])
        return f"The role of {player.username} was {before}, and is now {options['role']}."
