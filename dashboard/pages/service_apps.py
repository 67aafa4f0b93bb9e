"""Service apps, which wait here for approval. The secret's hash is never read."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html

from dashboard.pages import filters, search
from dashboard.pages.audit import entries_about
from dashboard.pages.players import ROWS_SHOWN, webhook_states
from dashboard.pages.read_only import ReadOnlyAdmin
from dashboard.templatetags import display
from liarsdice_server import timekeeping
from players.models import Player, ServiceApp
from players.services.service_apps import audit_detail, owner_of


@admin.register(ServiceApp)
class ServiceAppAdmin(ReadOnlyAdmin):
    list_display = ("app", "state", "owner", "players", "registered")
    list_filter = (filters.Approval,)
    ordering = ("-registration__created",)
    search_help_text = "Client id, or part of its name or its owner's"
    change_form_template = "dashboard/service_app.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[ServiceApp]:
        rows: QuerySet[ServiceApp] = super().get_queryset(request)
        members = Player.objects.filter(app=OuterRef("id")).values("app")
        rows = rows.annotate(member_count=Subquery(members.annotate(n=Count("id")).values("n")))
        return rows.select_related("registration__user").defer("secret_digest")

    def matching(self, request: HttpRequest, term: str, rows: QuerySet[ServiceApp]) -> Q:
        found = Q(registration__name__icontains=term)
        found |= Q(registration__user__in=search.players_matching(request, term))
        if span := search.id_range(term):
            found |= Q(id__range=span)
        return found

    def page_context(self, request: HttpRequest, app: ServiceApp) -> dict[str, Any]:
        return {
            "app": app,
            "state": self.state(app),
            "members": app.members.order_by("-created_at", "id")[:ROWS_SHOWN],
            "token_count": app.tokens.filter(expires_at__gt=timekeeping.now()).count(),
            "webhooks": webhook_states(app.webhooks.all()),
            "entries": entries_about(request, detail=audit_detail(app.id)),
        }

    def app(self, row: ServiceApp) -> str:
        return format_html('<bdi class="ld-link">{}</bdi>', row.registration.name)

    def state(self, row: ServiceApp) -> str:
        if not owner_of(row).is_active:
            return display.badge("owner suspended")
        return display.badge("approved" if row.approved_at else "not approved")

    def owner(self, row: ServiceApp) -> str:
        return display.player_link(owner_of(row))

    def players(self, row: ServiceApp) -> str:
        return f"{vars(row)['member_count'] or 0:,}"

    def registered(self, row: ServiceApp) -> str:
        return display.when(row.registration.created)
