"""The base of every admin page: rows can be looked at, and changed only through the services."""

from functools import cached_property
from typing import Any, ClassVar

from django.contrib import admin
from django.contrib.admin import ShowFacets
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from unfold.admin import ModelAdmin
from unfold.views import ChangeList

from dashboard.templatetags import display
from players import names

COUNT_CAP = 5_000


class CappedPaginator(Paginator[Any]):
    """Stops counting early, since a full count reads the whole table."""

    template_name = "dashboard/pagination.html"
    cap = COUNT_CAP

    @cached_property
    def count(self) -> int:
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by().values("pk")[: self.cap].count()


class StrictChangeList(ChangeList):
    def get_ordering_field(self, field_name: Any) -> Any:
        """Django would sort by any column that the URL names, however slow that is."""
        allowed = field_name in (self.sortable_by or ())
        return super().get_ordering_field(field_name) if allowed else None

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        # Unless they are equal, unfold's header offers to "show all" on every page.
        self.full_result_count = self.result_count


class ReadOnlyAdmin(ModelAdmin):
    actions = None
    # A row's page is drawn by its own template, and not from a form.
    fields: ClassVar[tuple[str, ...]] = ("id",)
    list_per_page = 25
    list_max_show_all = 0
    paginator = CappedPaginator
    show_facets = ShowFacets.NEVER
    show_full_result_count = False
    sortable_by: ClassVar[tuple[str, ...]] = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column in the URL, which lets a seed be guessed digit by
        digit. Allow only what the page's own filters offer."""
        offered = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return lookup.removesuffix("__exact") in offered

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> Any:
        return StrictChangeList

    def get_search_fields(self, request: HttpRequest) -> tuple[str, ...]:
        """Django draws the search box only if this names a field. `matching` does the search."""
        return ("id",) if self.search_help_text else ()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if self.search_help_text and (term := names.tidy(search_term)):
            queryset = queryset.filter(self.matching(request, term, queryset))
        return queryset, False

    def matching(self, request: HttpRequest, term: str, rows: QuerySet[Any]) -> Q:
        """Return the condition for a search, on a page that has a `search_help_text`."""
        raise NotImplementedError

    @admin.display(description="status")
    def state(self, row: Any) -> str:
        return display.badge(row.status)

    @admin.display(ordering="created_at")
    def created(self, row: Any) -> str:
        return display.when(row.created_at)

    def page_context(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """Return what `change_form_template` needs beyond the row itself."""
        return {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context |= self.page_context(request, context["original"])
        return super().render_change_form(request, context, *args, **kwargs)
