"""The page that explains an action, asks for a reason, and then takes it once."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from dashboard.actions import earlier_actions
from dashboard.actions.action import Action
from dashboard.actions.catalogue import ids_of
from dashboard.actions.facts import facts_about, role_of
from dashboard.actions.operator import Operator
from dashboard.next_page import next_page
from games.models import Seat
from languages.messages import in_english
from liarsdice_server.problems import Problem
from players.models import AuditEntry
from players.services import roles


class Forestalled(Exception):
    def __init__(self, entry: AuditEntry) -> None:
        self.entry = entry


@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest, action: Action, object_id: str = "") -> HttpResponse:
    if not request.user.has_perm(action.permission):
        return _page(request, action, status=403, refusal="Your role does not allow this.")
    try:
        if request.method != "POST":
            subject = _find(action, object_id)
            form = action.form(initial=_initial_values(request, action, subject))
            return _page(request, action, form=form, facts=_facts(action, subject))
        form = action.form(request.POST)
        if not form.is_valid():
            facts = _facts(action, _find(action, object_id))
            return _page(request, action, status=400, form=form, facts=facts)
        outcome = _take(request, action, object_id, **form.cleaned_data)
    except Forestalled as forestalled:
        entry = forestalled.entry
        story = earlier_actions.told(entry, Operator.of(request).account)
        if entry.actor == request.user and entry.action == action.name:
            messages.success(request, f"{story} It was not done a second time.")
        else:
            messages.warning(request, f"Nothing was changed. {story}")
    except Problem as problem:
        messages.error(request, f"Nothing was changed. {problem.detail}")
    else:
        if action.gives_link:
            # Not as a message, which would be stored in a cookie.
            return _page(request, action, template="dashboard/link.html", link=outcome)
        messages.success(request, action.done)
    return HttpResponseRedirect(next_page(request))


@transaction.atomic
def _take(
    request: HttpRequest, action: Action, object_id: str, seen: int | None, **fields: Any
) -> object:
    earlier_actions.lock_out_other_operators()
    subject = _find(action, object_id)
    _require_unsettled(action, subject, seen)
    if "role" in fields and fields["role"] == role_of(subject):
        raise Problem("forbidden", in_english(f"This player's role is {fields['role']} already."))
    return action.service(actor=request.user, **ids_of(subject), **fields)


def _facts(action: Action, subject: Any) -> dict[str, object]:
    return {} if action.place else facts_about(subject)


def _find(action: Action, object_id: str) -> Any:
    if action.model is None:
        return None
    try:
        return action.model._default_manager.get(pk=object_id)
    except ObjectDoesNotExist:
        if action.model is Seat and (entry := earlier_actions.removal_of(object_id)):
            raise Forestalled(entry) from None
    except (ValidationError, ValueError):
        pass
    raise Problem("not_found", in_english(f"There is no such {action.model._meta.verbose_name}."))


def _require_unsettled(action: Action, subject: Any, seen: int | None) -> None:
    entry = earlier_actions.latest(action, subject)
    if entry and ((seen is not None and entry.id > seen) or action.settled(subject)):
        raise Forestalled(entry)


def _initial_values(request: HttpRequest, action: Action, subject: Any) -> dict[str, Any]:
    """Return the form's first values, or refuse if the button's page is out of date."""
    operator = Operator.of(request)
    try:
        seen = min(int(request.GET["seen"]), operator.newest_entry)
    except (KeyError, ValueError):
        seen = operator.newest_entry
    _require_unsettled(action, subject, seen)
    if not action.applies(subject, operator):
        raise Problem("forbidden", in_english(f"“{action.label}” is only for {action.only_for}."))
    action.check(subject)
    initial: dict[str, Any] = {"seen": seen, **action.form.first_values()}
    if action.needs_turn:
        initial["turn"] = turn = str(subject.turn_number)
        if request.GET.get("turn", turn) != turn:
            raise Problem(
                "stale_turn",
                in_english("Play has moved on since you looked. Check the game again."),
            )
    if "role" in action.form.base_fields:
        initial["role"] = roles.held_by(subject)
    return initial


def _page(
    request: HttpRequest,
    action: Action,
    status: int = 200,
    template: str = "dashboard/confirm.html",
    **context: Any,
) -> HttpResponse:
    context |= {"title": action.label, "action": action, "back": next_page(request)}
    context |= admin.site.each_context(request)
    return render(request, template, context, status=status)
