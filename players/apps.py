"""Start-up work for accounts."""

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        from liarsdice_server.process import background
        from notices import kinds
        from players import closed_accounts, notices, tasks

        background.JOBS.extend(tasks.JOBS)
        kinds.register(notices.KINDS)
        pre_migrate.connect(closed_accounts.drop_triggers, sender=self)
        post_migrate.connect(closed_accounts.make_triggers, sender=self)
        connection_created.connect(closed_accounts.explain_refusals)
