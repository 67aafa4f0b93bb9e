"""List filters, each a short menu of fixed conditions."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any

from django.contrib.admin import SimpleListFilter
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from dashboard import wording
from games.engine.rules import PRESETS
from games.models import Status
from games.selectors import health
from liarsdice_server import timekeeping
from notices.models import Delivery
from tournaments.selectors.overdue import overdue_tournaments


class Menu(SimpleListFilter):
    # What is chosen when the URL says nothing. Without one, that means everything.
    default: str | None = None

    def conditions(self) -> Mapping[str, Q]:
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, name.replace("_", " ").capitalize()) for name in self.conditions()]

    def value(self) -> str | None:
        return super().value() or self.default

    def choices(self, changelist: Any) -> Iterator[Any]:
        return iter(list(super().choices(changelist))[bool(self.default) :])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        chosen, conditions = self.value(), self.conditions()
        if chosen is None:
            return queryset
        if chosen not in conditions:
            raise IncorrectLookupParameters
        return queryset.filter(conditions[chosen])


class Created(Menu):
    title = parameter_name = "created"

    def conditions(self) -> Mapping[str, Q]:
        spans = {"last_day": 1, "last_week": 7, "last_month": 30}
        now = timekeeping.now()
        return {name: Q(created_at__gte=now - timedelta(days)) for name, days in spans.items()}


class Clock(Menu):
    title = parameter_name = "clock"

    def conditions(self) -> Mapping[str, Q]:
        return {
            "overdue": Q(id__in=health.overdue_turns().values("id")),
            "paused": Q(status=Status.ACTIVE, deadline=None),
        }


class Schedule(Menu):
    title = parameter_name = "schedule"

    def conditions(self) -> Mapping[str, Q]:
        return {"overdue": Q(id__in=overdue_tournaments().values("id"))}


class Preset(Menu):
    title, parameter_name = "rules", "preset"

    def conditions(self) -> Mapping[str, Q]:
        return {name: Q(rules__preset=name) for name in PRESETS}


class AccountState(Menu):
    title, parameter_name = "state", "standing"

    def conditions(self) -> Mapping[str, Q]:
        return {
            "suspended": Q(is_active=False) & ~Q(kind="deleted"),
            "away": Q(away_until__gt=timekeeping.now()),
            "program": Q(automated=True),
            "operator": Q(is_staff=True),
        }


class Approval(Menu):
    title = parameter_name = "approval"

    def conditions(self) -> Mapping[str, Q]:
        return {"approved": Q(approved_at__isnull=False), "not_approved": Q(approved_at=None)}


class ReportState(Menu):
    title = parameter_name = "state"
    default = "open"

    def conditions(self) -> Mapping[str, Q]:
        return {"open": Q(handled_at=None), "handled": Q(handled_at__isnull=False)}


class DeliveryState(Menu):
    title = parameter_name = "state"
    default = "failing"

    def value(self) -> str | None:
        """A search covers every state, unless one was chosen."""
        searching = self.request and self.request.GET.get("q")
        return "all" if searching and not self.used_parameters else super().value()

    def conditions(self) -> Mapping[str, Q]:
        each = {status: Q(status=status) for status in Delivery.Status.values}
        return {"failing": health.FAILING, **each, "all": Q()}


class Deed(Menu):
    title = parameter_name = "action"

    def conditions(self) -> Mapping[str, Q]:
        return {action: Q(action=action) for action in wording.DEEDS}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(action, deed.capitalize()) for action, deed in wording.DEEDS.items()]
