"""`liarsdice add_player`: make an account, whoever else may join."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from players import links, names
from players.management.audited_command import AuditedCommand
from players.services import admission


class Command(AuditedCommand):
    help = "Make an account, and print the one-time link at which its owner chooses a password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        super().add_arguments(parser)

    def perform(self, reason: str, options: dict[str, Any]) -> str:
        username = names.tidy(options["username"])
        try:
            names.validate(username)
        except ValidationError as fault:
            raise CommandError(" ".join(map(str, fault.messages))) from None
        link = admission.add_player(actor=None, reason=reason, username=username)
        days = links.RECOVERY.lasts.days
        return f"Give this link to {username}. It works once, within {days} days.\n{link}"
