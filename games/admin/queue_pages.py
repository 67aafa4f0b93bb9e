"""The queues that wait for an operator: reported messages and failed deliveries."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.admin import filters
from games.models import Report
from liarsdice_server.read_only_admin import ReadOnlyAdmin
from players.models import Delivery


class QueueAdmin(ReadOnlyAdmin):
    """Draws its own rows, with their buttons. A row's own page is the same table, one row long."""

    fields = ("id",)
    change_list_template = "games/admin/queue.html"
    change_form_template = "games/admin/queue_row.html"
    rows_template: str

    def page_context(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        return {"rows": [row]}


@admin.register(Report)
class ReportAdmin(QueueAdmin):
    list_filter = (filters.ReportState,)
    ordering = ("-id",)
    rows_template = "games/admin/reports.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        rows: QuerySet[Report] = super().get_queryset(request)
        return rows.select_related("reporter", "message__player")


@admin.register(Delivery)
class DeliveryAdmin(QueueAdmin):
    list_filter = (filters.DeliveryState, "channel")
    ordering = ("-created_at",)
    rows_template = "games/admin/deliveries.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        rows: QuerySet[Delivery] = super().get_queryset(request)
        return rows.select_related("player", "webhook").defer("data", "webhook__secret")
