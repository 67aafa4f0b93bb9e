"""What describes an operator's action."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from dashboard.actions.forms import ReasonForm, TurnForm
from dashboard.actions.operator import Operator

MODERATE, REFEREE, OPERATE = "players.moderate", "players.referee", "players.operate"


@dataclass(frozen=True, kw_only=True)
class Action:
    name: str
    label: str
    icon: str
    permission: str
    # None for an action on the whole server.
    model: type[Model] | None
    applies: Callable[[Any, Operator], bool]
    # Completes "This is only for ...".
    only_for: str
    effect: str
    done: str
    # It is given the actor, the form's fields, and the ids that `ids_of` returns.
    service: Callable[..., object]
    # Whether the subject is as this would leave it, so that whoever did that should be named.
    settled: Callable[[Any], bool] = lambda _: False
    # Raises what the service would, to save the operator writing a reason in vain.
    check: Callable[[Any], object] = lambda _: None
    form: type[ReasonForm] = ReasonForm
    drastic: bool = False
    # The service returns a secret link, which is shown once.
    gives_link: bool = False
    # Where an action on the whole server has its button, if not on the overview.
    place: str = ""

    @property
    def needs_turn(self) -> bool:
        return issubclass(self.form, TurnForm)
