"""The audit log, whole and as it concerns one game or player."""

from uuid import UUID

from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest

from games.admin.queue_pages import QueueAdmin
from liarsdice_server.read_only_admin import id_in
from players import names
from players.models import AuditEntry, Player

ENTRIES_SHOWN = 20


def _entries() -> QuerySet[AuditEntry]:
    name = Subquery(Player.objects.filter(id=OuterRef("player_id")).values("username"))
    return AuditEntry.objects.select_related("actor").annotate(player_name=name).order_by("-id")


def entries_about(request: HttpRequest, **subject: UUID) -> list[AuditEntry]:
    if not request.user.has_perm("players.view_auditentry"):
        return []
    return list(_entries().filter(**subject)[:ENTRIES_SHOWN])


@admin.register(AuditEntry)
class AuditAdmin(QueueAdmin):
    list_filter = ("action",)
    ordering = ("-id",)
    search_fields = ("reason",)
    search_help_text = "A name, an id, or words of the reason"
    rows_template = "games/admin/entries.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        return _entries()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[AuditEntry], search_term: str
    ) -> tuple[QuerySet[AuditEntry], bool]:
        term = search_term.strip()
        if not term:
            return queryset, False
        if subject := id_in(term):
            return queryset.filter(
                Q(game_id=subject) | Q(player_id=subject) | Q(actor=subject)
            ), False
        named = Player.objects.filter(name_key=names.key_of(term)).values("id")
        found = Q(actor__in=named) | Q(player_id__in=named) | Q(reason__icontains=term)
        return queryset.filter(found), False
