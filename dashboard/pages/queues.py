"""The queues that wait for an operator: reported messages and failing deliveries."""

from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest

from dashboard.pages import filters, search
from dashboard.pages.read_only import COUNT_CAP, ReadOnlyAdmin
from dashboard.templatetags.display import host
from games.models import Report
from notices.kinds import all_kinds
from notices.models import Delivery, PushSubscription, Webhook


class QueueAdmin(ReadOnlyAdmin):
    """Draws its own rows, with their buttons. A row's own page is the same table, one row long."""

    change_list_template = "dashboard/queue.html"
    change_form_template = "dashboard/queue_row.html"
    rows_template: str

    def page_context(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        return {"rows": [row]}


@admin.register(Report)
class ReportAdmin(QueueAdmin):
    list_filter = (filters.ReportState,)
    ordering = ("-id",)
    rows_template = "dashboard/reports.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        rows: QuerySet[Report] = super().get_queryset(request)
        return rows.select_related("reporter", "message__player")


@admin.register(Delivery)
class DeliveryAdmin(QueueAdmin):
    list_filter = (filters.DeliveryState, "channel")
    search_help_text = "Name, webhook's host, kind of news or id"
    rows_template = "dashboard/deliveries.html"

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        """List every state by id, which rises with time and has the only index that spans them."""
        state = request.GET.get("state") or ("all" if request.GET.get("q") else None)
        return ("-id",) if state == "all" else ("-created_at",)

    def matching(self, request: HttpRequest, term: str, rows: QuerySet[Delivery]) -> Q:
        # The rest of an address is a secret, which a search must not confirm.
        addresses = Webhook.objects.filter(url__icontains=term).values_list("id", "url")
        hooks = [hook for hook, url in addresses.iterator() if term.lower() in host(url)]
        found = Q(player__in=search.players_matching(request, term)) | Q(webhook__in=hooks)
        if whole := search.id_in(term):
            found |= Q(id=whole) | Q(webhook=whole)
        if (kind := term.lower().replace(" ", "_")) in all_kinds():
            # A kind has no index, so only the rows that the list could reach are looked at.
            reached = rows.order_by(*self.get_ordering(request)).values_list("id", "kind")
            found |= Q(id__in=[row for row, its in reached[:COUNT_CAP] if its == kind])
        return found

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        rows: QuerySet[Delivery] = super().get_queryset(request)
        browser = PushSubscription.objects.filter(id=OuterRef("subscription_id"))
        rows = rows.annotate(push_endpoint=Subquery(browser.values("endpoint")))
        return rows.select_related("player", "webhook").defer("data", "webhook__secret")
