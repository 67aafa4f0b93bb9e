"""`liarsdice changepassword`. It replaces Django's command, which would leave tokens alive."""

import getpass
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import transaction

from players import passwords
from players.management.player_command import PlayerCommand
from players.models import AuditEntry, Kind, Player
from players.services import accounts

TRIES = 3


class Command(PlayerCommand):
    help = "Set a player's password, and end their tokens, sessions, apps, webhooks and links."

    def act(self, player: Player, reason: str, options: dict[str, Any]) -> str:
        if player.kind not in (Kind.PERSON, Kind.GUEST):
            raise CommandError("This player belongs to a service app, and has no password.")
        self.stdout.write(f"Changing the password of {player.username}.")
        password = self._ask()
        with transaction.atomic():
            [player] = Player.objects.lock(player.id)
            accounts.set_password(player=player, password=password, keep_token=None)
            AuditEntry.objects.create(action="set_password", player_id=player.id, reason=reason)
        return (
            f"The password is changed, and {player.username} is signed out everywhere. If the"
            " account was stolen, its address may be the thief's: use `liarsdice recover`."
        )

    def _ask(self) -> str:
        for _ in range(TRIES):
            try:
                password = getpass.getpass("Password: ")
                if password != getpass.getpass("Password (again): "):
                    raise ValidationError("The two passwords differ.")
                passwords.validate(password)
            except ValidationError as error:
                self.stderr.write(" ".join(error.messages))
            except (EOFError, KeyboardInterrupt):
                break
            else:
                return password
        raise CommandError("The password was not changed.")
