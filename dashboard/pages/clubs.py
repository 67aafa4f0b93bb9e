"""Clubs, and the reports of their words. The invite code is never read."""

from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator

from clubs.models import Club, ClubReport, Membership
from clubs.selectors import views
from clubs.services.moderation import audit_detail
from dashboard.pages import filters, search
from dashboard.pages.audit import entries_about
from dashboard.pages.queues import QueueAdmin
from dashboard.pages.read_only import ReadOnlyAdmin
from dashboard.templatetags import display
from games.engine.rules import Rules
from games.words.rules import differences
from tournaments.models import Tournament

MEMBERS_SHOWN, EVENTS_SHOWN = 50, 10


@admin.register(Club)
class ClubAdmin(ReadOnlyAdmin):
    list_display = ("club", "access", "members", "created")
    list_filter = ("visibility", filters.Created)
    sortable_by = ("created",)
    ordering = ("-created_at",)
    search_help_text = "Id, or part of its name, its description or a member's name"
    change_form_template = "dashboard/club.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        rows: QuerySet[Club] = super().get_queryset(request)
        return rows.annotate(member_count=views.count_members()).defer("invite_code")

    def matching(self, request: HttpRequest, term: str, rows: QuerySet[Club]) -> Q:
        joined = Membership.objects.filter(player__in=search.players_matching(request, term))
        found = Q(search_text__contains=views.folded(term)) | Q(id__in=joined.values("club"))
        if span := search.id_range(term):
            found |= Q(id__range=span)
        return found

    def page_context(self, request: HttpRequest, club: Club) -> dict[str, Any]:
        held = Tournament.objects.filter(club_id=club.id).defer("seed", "invite_code")
        return {
            "club": club,
            "page": Paginator(views.members(club), MEMBERS_SHOWN).get_page(request.GET.get("page")),
            "seasons": club.seasons.order_by("-created_at")[:EVENTS_SHOWN],
            "tournaments": held.order_by("-created_at")[:EVENTS_SHOWN],
            "house_rules": differences(Rules(**club.rules)),
            "entries": entries_about(request, detail=audit_detail(club.id)),
        }

    def club(self, row: Club) -> str:
        return format_html('<bdi class="ld-link">{}</bdi>', Truncator(row.title).chars(40))

    def access(self, row: Club) -> str:
        return display.badge("closed" if row.closed_at else row.visibility)

    def members(self, row: Club) -> str:
        return f"{vars(row)['member_count']:,}"


@admin.register(ClubReport)
class ClubReportAdmin(QueueAdmin):
    list_filter = (filters.ReportState,)
    ordering = ("-id",)
    rows_template = "dashboard/club_reports.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[ClubReport]:
        rows: QuerySet[ClubReport] = super().get_queryset(request)
        return rows.select_related("reporter", "club").defer("club__invite_code")
