"""`{% action_buttons obj %}`: what this operator can do to an object, or with None to all games."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.urls import reverse

from dashboard.actions.catalogue import offered
from dashboard.actions.operator import Operator

register = template.Library()


@register.inclusion_tag("dashboard/buttons.html", takes_context=True)
def action_buttons(
    context: template.RequestContext, *subjects: Any, place: str = ""
) -> dict[str, Any]:
    """Offer the actions. A list should load seats with games, and reports with messages."""
    request = context.get("request") or context.request
    buttons = []
    for subject in subjects:
        for action in offered(subject, Operator.of(request), place):
            path = reverse(f"admin:{action.name}", args=[subject.pk] if action.model else [])
            seen = {"turn": subject.turn_number} if action.needs_turn else {}
            seen["seen"] = Operator.of(request).newest_entry
            query = urlencode({**seen, "next": request.get_full_path()})
            buttons.append((action, f"{path}?{query}"))
    return {"buttons": buttons}
