"""The page that explains an action, asks for a reason, and then takes it."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from games.admin.acting.actions import Action
from games.admin.acting.facts import facts_about
from games.admin.acting.returning import way_back
from games.admin.acting.standing import Standing
from liarsdice_server.problems import Problem
from players.services import roles


@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest, action: Action, object_id: str = "") -> HttpResponse:
    if not request.user.has_perm(action.permission):
        return _page(request, action, status=403, refusal="Your role does not allow this.")
    try:
        subject = _find(action, object_id)
        if request.method != "POST":
            form = action.form(initial=_as_seen(request, action, subject))
            return _page(request, action, form=form, facts=facts_about(subject))
        form = action.form(request.POST)
        if not form.is_valid():
            return _page(request, action, status=400, form=form, facts=facts_about(subject))
        action.service(actor=request.user, **action.naming(subject), **form.cleaned_data)
    except Problem as problem:
        messages.error(request, f"Nothing was changed. {problem.detail}")
    else:
        messages.success(request, action.done)
    return HttpResponseRedirect(way_back(request))


def _find(action: Action, object_id: str) -> Any:
    if action.model is None:
        return None
    try:
        return action.model._default_manager.get(pk=object_id)
    except (ObjectDoesNotExist, ValidationError, ValueError):
        raise Problem("not_found", f"There is no such {action.model._meta.verbose_name}.") from None


def _as_seen(request: HttpRequest, action: Action, subject: Any) -> dict[str, Any]:
    """The form's first values. Refuses at once if the button came from a page now out of date."""
    if not action.applies(subject, Standing.of(request)):
        raise Problem("forbidden", f"“{action.label}” is only for {action.only_for}.")
    if action.needs_turn:
        turn = str(subject.turn_number)
        if request.GET.get("turn", turn) != turn:
            raise Problem("stale_turn", "Play has moved on since you looked. Check the game again.")
        return {"turn": turn}
    return {"role": roles.held_by(subject)} if "role" in action.form.base_fields else {}


def _page(request: HttpRequest, action: Action, status: int = 200, **context: Any) -> HttpResponse:
    context |= {"title": action.label, "action": action, "back": way_back(request)}
    context |= admin.site.each_context(request)
    return render(request, "admin/acting/confirm.html", context, status=status)
