"""Clubs' seasons, each with its evenings and table."""

from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator

from clubs.models import Season
from clubs.selectors import seasons
from clubs.selectors.season_table import Table
from dashboard.pages import filters, search
from dashboard.pages.read_only import ReadOnlyAdmin

STANDINGS_SHOWN = 50


@admin.register(Season)
class SeasonAdmin(ReadOnlyAdmin):
    list_display = ("season", "state", "of_club", "pattern", "created")
    list_filter = (filters.Created,)
    sortable_by = ("created",)
    ordering = ("-created_at",)
    search_help_text = "Id, or part of its name or its club's"
    change_form_template = "dashboard/season.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Season]:
        rows: QuerySet[Season] = super().get_queryset(request)
        return rows.select_related("club").defer("club__invite_code")

    def matching(self, request: HttpRequest, term: str, rows: QuerySet[Season]) -> Q:
        typed = " ".join(request.GET.get("q", term).split())
        found = Q(name__icontains=typed) | Q(club__name__icontains=typed)
        if span := search.id_range(term):
            found |= Q(id__range=span) | Q(club__id__range=span)
        return found

    def page_context(self, request: HttpRequest, season: Season) -> dict[str, Any]:
        table = Table(season)
        page = Paginator(table.ranking, STANDINGS_SHOWN).get_page(request.GET.get("page"))
        return {
            "season": season,
            "evenings": seasons.evenings_of(season),
            "page": page,
            "standings": table.rows(list(page)),
        }

    def season(self, row: Season) -> str:
        return format_html('<bdi class="ld-link">{}</bdi>', Truncator(row.title).chars(40))

    @admin.display(description="club")
    def of_club(self, row: Season) -> str:
        return format_html("<bdi>{}</bdi>", Truncator(str(row.club)).chars(40))

    @admin.display(description="evenings")
    def pattern(self, row: Season) -> str:
        every = "Daily" if row.every_days == 1 else f"Every {row.every_days} days"
        return f"{every} at {row.time:%H:%M}, {row.time_zone}"
