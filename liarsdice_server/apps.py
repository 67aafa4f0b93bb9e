"""Start-up work for the project as a whole."""

from django.apps import AppConfig

from liarsdice_server import forwards


class ServerConfig(AppConfig):
    name = "liarsdice_server"

    def ready(self) -> None:
        forwards.install()
