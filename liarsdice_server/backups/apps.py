"""Adds the daily backup to the server's jobs when it starts."""

from django.apps import AppConfig


class BackupsConfig(AppConfig):
    name = "liarsdice_server.backups"

    def ready(self) -> None:
        from liarsdice_server.backups import daily
        from liarsdice_server.process import background

        background.JOBS.append(daily.JOB)
