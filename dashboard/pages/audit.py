"""The audit log, whole and as it concerns one game, tournament or player."""

from uuid import UUID

from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest

from clubs.models import Club
from clubs.services import moderation as club_moderation
from dashboard import wording
from dashboard.pages import filters, search
from dashboard.pages.queues import QueueAdmin
from players.models import AuditEntry, Player, ServiceApp
from players.services.service_apps import audit_detail
from tournaments.models import Tournament

ENTRIES_SHOWN = 20
SHORT_ID_LENGTH = 8


def _entries() -> QuerySet[AuditEntry]:
    name = Subquery(Player.objects.filter(id=OuterRef("player_id")).values("username"))
    return AuditEntry.objects.select_related("actor").annotate(player_name=name).order_by("-id")


def entries_about(request: HttpRequest, **subject: UUID | str) -> list[AuditEntry]:
    if not request.user.has_perm("players.view_auditentry"):
        return []
    return list(_entries().filter(**subject)[:ENTRIES_SHOWN])


@admin.register(AuditEntry)
class AuditAdmin(QueueAdmin):
    list_filter = (filters.Deed,)
    ordering = ("-id",)
    search_help_text = "Part of a name, an id, or words of the reason"
    rows_template = "dashboard/entries.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        return _entries()

    def matching(self, request: HttpRequest, term: str, rows: QuerySet[AuditEntry]) -> Q:
        named = search.players_matching(request, term)
        found = Q(actor__in=named) | Q(player_id__in=named)
        if span := search.id_range(term):
            found |= Q(game_id__range=span) | Q(player_id__range=span)
            held = Tournament.objects.filter(id__range=span).values_list("id", flat=True)
            found |= Q(detail__in=[wording.tournament_detail(each) for each in held])
            clubs = Club.objects.filter(id__range=span).values_list("id", flat=True)
            found |= Q(detail__in=[club_moderation.audit_detail(each) for each in clubs])
            apps = ServiceApp.objects.filter(id__range=span).values_list("id", flat=True)
            found |= Q(detail__in=[audit_detail(each) for each in apps])
        # Reasons have no index, and a few digits could as well be a word or a year.
        if not span or len(term) < SHORT_ID_LENGTH or term.isdigit():
            found |= Q(reason__icontains=request.GET.get("q", term).strip())
        return found
