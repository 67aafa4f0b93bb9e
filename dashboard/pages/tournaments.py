"""Tournaments, each with its standings and rounds. The seed and invite code are never read."""

from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator

from dashboard import wording
from dashboard.pages import filters, search
from dashboard.pages.audit import entries_about
from dashboard.pages.queues import QueueAdmin
from dashboard.pages.read_only import ReadOnlyAdmin
from dashboard.templatetags import display
from games.engine.rules import Rules
from games.words.rules import differences
from tournaments import clubs
from tournaments.models import Entrant, Phase, Tournament, TournamentReport
from tournaments.notices import WHY_CANCELLED
from tournaments.selectors import results
from tournaments.selectors.overdue import overdue_tournaments
from tournaments.selectors.views import count_entrants

SECRETS = ("seed", "invite_code")
STANDINGS_SHOWN = 50


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin):
    list_display = ("tournament", "state", "made_by", "kind", "entered", "progress", "created")
    list_filter = ("status", filters.Schedule, "format", "visibility", filters.Created)
    sortable_by = ("created",)
    ordering = ("-created_at",)
    search_help_text = "Id, or part of its name or a player's"
    change_form_template = "dashboard/tournament.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        rows: QuerySet[Tournament] = super().get_queryset(request)
        rows = rows.annotate(entrant_count=count_entrants("id"))
        return rows.defer(*SECRETS).select_related("organiser")

    def matching(self, request: HttpRequest, term: str, rows: QuerySet[Tournament]) -> Q:
        players = search.players_matching(request, term)
        entered = Entrant.objects.filter(player__in=players).values("tournament")
        found = Q(name__icontains=term) | Q(
            name__icontains=" ".join(request.GET.get("q", term).split())
        )
        found |= Q(organiser__in=players) | Q(id__in=entered)
        if span := search.id_range(term):
            found |= Q(id__range=span)
        return found

    def page_context(self, request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
        ranking = Paginator(results.ranking(tournament), STANDINGS_SHOWN)
        page = ranking.get_page(request.GET.get("page"))
        started = range(1, tournament.round + 1)
        number = {str(n): n for n in started}.get(request.GET.get("round", ""), tournament.round)
        [shown] = results.rounds(tournament, [number])
        tables = shown["tables"]
        return {
            "tournament": tournament,
            "co_organisers": tournament.co_organisers.select_related("player").order_by("id"),
            "club": tournament.club_id and clubs.by_id([tournament.club_id])[tournament.club_id],
            "page": page,
            "standings": [
                (row, wording.WITHDRAWALS.get(row["withdrawn_because"] or ""))
                for row in results.standings_rows(tournament, list(page))
            ],
            "rounds": started,
            "round": number,
            "tables": [(t, list(zip(t["players"], t["results"], strict=True))) for t in tables],
            "walkovers": shown["walkovers"],
            "resting": tournament.phase == Phase.RESTING,
            "overdue": overdue_tournaments().filter(id=tournament.id).exists(),
            "why_ended": WHY_CANCELLED.get(tournament.cancelled_because),
            "house_rules": differences(Rules(**tournament.rules)),
            "entries": entries_about(request, detail=wording.tournament_detail(tournament.id)),
        }

    def tournament(self, row: Tournament) -> str:
        return format_html('<bdi class="ld-link">{}</bdi>', Truncator(row.title).chars(40))

    @admin.display(description="organiser")
    def made_by(self, row: Tournament) -> str:
        return display.player_link(row.organiser)

    @admin.display(description="format")
    def kind(self, row: Tournament) -> str:
        return f"{row.get_format_display()}, {row.visibility}"

    @admin.display(description="entrants")
    def entered(self, row: Tournament) -> str:
        return f"{vars(row)['entrant_count']:,}"

    @admin.display(description="round")
    def progress(self, row: Tournament) -> str | None:
        return f"{row.round} of {row.rounds}" if row.round else None


@admin.register(TournamentReport)
class TournamentReportAdmin(QueueAdmin):
    list_filter = (filters.ReportState,)
    ordering = ("-id",)
    rows_template = "dashboard/tournament_reports.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[TournamentReport]:
        rows: QuerySet[TournamentReport] = super().get_queryset(request)
        secrets = [f"tournament__{name}" for name in SECRETS]
        return rows.select_related("reporter", "tournament").defer(*secrets)
