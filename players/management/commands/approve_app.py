"""`liarsdice approve_app`: let a service app sign in, or stop it."""

from typing import Any
from uuid import UUID

from django.core.management import CommandError, CommandParser

from players.management.audited_command import AuditedCommand
from players.services import service_apps


class Command(AuditedCommand):
    help = "Let a service app sign in and bring its own players, or take that away."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("client_id")
        parser.add_argument(
            "--withdraw",
            action="store_true",
            help="End its tokens and webhooks, and resign its players' games.",
        )
        super().add_arguments(parser)

    def perform(self, reason: str, options: dict[str, Any]) -> str:
        try:
            app_id = UUID(options["client_id"].strip().strip("\"'"))
        except ValueError:
            raise CommandError("Give the client_id that POST /api/v1/apps answered.") from None
        change = service_apps.withdraw_approval if options["withdraw"] else service_apps.approve
        app = change(actor=None, reason=reason, app_id=app_id)
        owner, state = service_apps.owner_of(app), "now" if app.approved_at else "no longer"
        return f"{app.registration.name!r}, by {owner.username}, is {state} approved."
