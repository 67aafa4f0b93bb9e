"""The base of commands that leave an audit entry."""

from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from liarsdice_server.problems import Problem


class AuditedCommand(BaseCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--reason", default="", help="Why, for the audit log.")

    def perform(self, reason: str, options: dict[str, Any]) -> str:
        """Do the command's work, and return what to print."""
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> str:
        reason = options["reason"].encode(errors="replace").decode().strip()
        try:
            return self.perform(reason or "From the command line", options)
        except Problem as problem:
            raise CommandError(problem.detail) from None
        except DatabaseError as error:
            advice = "Check that it is up, and that `liarsdice migrate` has been run."
            raise CommandError(f"The database cannot be used. {advice} {error}") from None
