"""What a confirmation page asks for. Cleaned data is passed to the service as it stands."""

from datetime import timedelta
from typing import Any

from django import forms
from unfold import widgets

from games.models.game import MAX_TURN_SECONDS
from liarsdice_server.http.field_types import read_whole_number
from players.services import roles

MAX_REASON_LENGTH = 1000
LONGEST_EXTENSION = timedelta(seconds=MAX_TURN_SECONDS)


class WholeNumberField(forms.IntegerField):
    """A text box, because a browser's number box drops the comma from 1,5 and sends 15."""

    widget = widgets.UnfoldAdminTextInputWidget({"inputmode": "numeric"})

    def to_python(self, value: Any) -> int | None:
        try:
            return None if value in self.empty_values else read_whole_number(str(value))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=MAX_REASON_LENGTH,
        widget=widgets.UnfoldAdminTextareaWidget({"rows": 3}),
        help_text="Kept in the audit log. Players do not see it.",
        error_messages={"required": "Give a reason."},
    )
    # The newest audit entry when the operator last looked. The service is not given it.
    seen = forms.IntegerField(widget=forms.HiddenInput, required=False)

    @classmethod
    def first_values(cls) -> dict[str, Any]:
        """Return what the fields hold when the page opens, if that is read from the database."""
        return {}


class TurnForm(ReasonForm):
    turn = forms.IntegerField(widget=forms.HiddenInput)


class ExtensionForm(TurnForm):
    amount = WholeNumberField(label="Extend by", initial=1, min_value=1, max_value=MAX_TURN_SECONDS)
    unit = forms.ChoiceField(
        initial="hours",
        choices=[(unit, unit) for unit in ("minutes", "hours", "days")],
        widget=widgets.UnfoldAdminSelectWidget,
    )
    field_order = ["amount", "unit"]

    def clean(self) -> dict[str, Any]:
        fields = self.cleaned_data
        if "amount" in fields and "unit" in fields:
            fields["by"] = timedelta(**{fields.pop("unit"): fields.pop("amount")})
            if fields["by"] > LONGEST_EXTENSION:
                self.add_error("amount", f"Add at most {LONGEST_EXTENSION.days} days at a time.")
        return fields


class CancelTournamentForm(ReasonForm):
    keep_name = forms.BooleanField(
        label="Keep its name",
        required=False,
        widget=widgets.UnfoldBooleanWidget,
        help_text="Only if the name is harmless: it stays listed, and is sent to every entrant.",
    )


class RoleForm(ReasonForm):
    role = forms.ChoiceField(
        choices=[
            (roles.NONE, "None: no access to the admin"),
            (roles.VIEWER, "Viewer: sees every page, and changes nothing"),
            (roles.MODERATOR, "Moderator: also acts on games, players and reports"),
            (roles.ADMINISTRATOR, "Administrator: also clocks, deliveries and roles"),
        ],
        widget=widgets.UnfoldAdminRadioSelectWidget,
    )
    field_order = ["role"]
