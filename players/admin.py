"""Players in the admin."""

from django.contrib import admin

from liarsdice_server.read_only_admin import ReadOnlyAdmin
from players.models import Player


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ("username", "kind", "is_active", "is_staff", "created_at")
    fields = ("id", *list_display)
    list_filter = ("kind", "is_active", "is_staff")
    search_fields = ("username",)
    ordering = ("-created_at",)
