"""Start-up work for notices."""

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class NoticesConfig(AppConfig):
    name = "notices"

    def ready(self) -> None:
        from liarsdice_server.process import background
        from notices import push_keys, tasks

        background.JOBS.extend(tasks.JOBS)
        post_migrate.connect(push_keys.make_server_key, sender=self)
