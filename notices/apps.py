"""Start-up work for notices."""

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class NoticesConfig(AppConfig):
    name = "notices"

    def ready(self) -> None:
        from notices import push_keys

        post_migrate.connect(push_keys.make_server_key, sender=self)
