"""The base of every admin page: rows can be looked at, and changed only through the services."""

from functools import cached_property
from typing import Any, ClassVar

from django.contrib.admin import ShowFacets
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.admin import ModelAdmin
from unfold.views import ChangeList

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

    def page_context(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """Return what `change_form_template` needs beyond the row itself."""
        return {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context |= self.page_context(request, context["original"])
        return super().render_change_form(request, context, *args, **kwargs)
