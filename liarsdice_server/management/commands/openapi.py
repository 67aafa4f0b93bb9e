"""`liarsdice openapi`: print the document that the server gives at /api/v1/openapi.json."""

from typing import Any

from django.core.management import BaseCommand

from liarsdice_server.http.reference import document


class Command(BaseCommand):
    help = "Print the OpenAPI document."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(document().decode(), ending="")
