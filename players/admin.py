"""Players in the admin."""

import oauth2_provider.admin  # noqa: F401
from django.apps import apps
from django.contrib import admin

from liarsdice_server.read_only_admin import ReadOnlyAdmin
from players.models import Player

# The library's own pages would let staff read codes, and make tokens for any player.
for model in apps.get_app_config("oauth2_provider").get_models():
    if admin.site.is_registered(model):
        admin.site.unregister(model)


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ("username", "kind", "is_active", "is_staff", "created_at")
    fields = ("id", *list_display)
    list_filter = ("kind", "is_active", "is_staff")
    search_fields = ("username",)
    ordering = ("-created_at",)
