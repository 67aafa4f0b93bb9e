"""What the actions on the site itself ask for."""

from datetime import datetime, timedelta
from typing import Any

from django import forms
from unfold import widgets

from dashboard.actions.forms import ReasonForm, WholeNumberField
from liarsdice_server import timekeeping
from liarsdice_server.config import environment
from liarsdice_server.http.field_types import read_line
from liarsdice_server.models import Site
from players import names

MAX_PAGE_LENGTH = 20_000
LONGEST_NOTICE = timedelta(days=366)


class LineField(forms.CharField):
    widget = widgets.UnfoldAdminTextInputWidget

    def to_python(self, value: Any) -> str:
        try:
            return read_line(value or "", blank=True)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class PageField(forms.CharField):
    def __init__(self, label: str, help_text: str) -> None:
        super().__init__(
            label=label,
            max_length=MAX_PAGE_LENGTH,
            required=False,
            widget=widgets.UnfoldAdminTextareaWidget({"rows": 14}),
            help_text=f"Plain text. A blank line starts a paragraph. {help_text}",
        )

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class SiteForm(ReasonForm):
    """Its fields are named for the site's columns, and start with their values."""

    @classmethod
    def first_values(cls) -> dict[str, Any]:
        return forms.model_to_dict(Site.current(), list(cls.field_order or ()))


class IdentityForm(SiteForm):
    name = LineField(max_length=40, required=False, help_text="Leave it empty for Liar's Dice.")
    contact = LineField(
        max_length=200,
        required=False,
        help_text="An email address or an https:// URL. Leave it empty for LIARSDICE_CONTACT.",
    )
    field_order = ["name", "contact"]

    def clean_contact(self) -> str:
        try:
            return environment.contact(self.cleaned_data["contact"])
        except ValueError as fault:
            raise forms.ValidationError(f"This {fault}.") from None


class NoticeForm(SiteForm):
    notice = LineField(max_length=300)
    notice_ends_at = forms.DateTimeField(
        label="Ends at (UTC)",
        widget=forms.DateTimeInput(
            {"type": "datetime-local", "class": " ".join(widgets.INPUT_CLASSES)}, "%Y-%m-%dT%H:%M"
        ),
    )
    field_order = ["notice", "notice_ends_at"]

    @classmethod
    def first_values(cls) -> dict[str, Any]:
        tomorrow = {"notice_ends_at": timekeeping.now() + timedelta(days=1)}
        return super().first_values() if Site.current().shown_notice else tomorrow

    def clean_notice_ends_at(self) -> datetime:
        now, ends_at = timekeeping.now(), self.cleaned_data["notice_ends_at"]
        assert isinstance(ends_at, datetime)
        if not now < ends_at <= now + LONGEST_NOTICE:
            raise forms.ValidationError(
                f"Give a time within the next year. It is now {now:%Y-%m-%d %H:%M} UTC."
            )
        return ends_at


class PrivacyForm(SiteForm):
    privacy = PageField("Your own text", "Say who you are, and what your proxy or host keeps.")
    shipped_privacy = forms.BooleanField(
        label="Follow it with the shipped text",
        required=False,
        widget=widgets.UnfoldBooleanWidget,
        help_text="That says what is stored and for how long, in each language, and follows your"
        " settings. It is always shown if you write nothing.",
    )
    field_order = ["privacy", "shipped_privacy"]


class TermsForm(SiteForm):
    terms = PageField("Your terms", "Leave it empty for the short shipped text.")
    field_order = ["terms"]


class LinkForm(ReasonForm):
    label = LineField(label="For", max_length=100, help_text="Such as “Class 4B”. Not for players.")
    max_uses = WholeNumberField(label="Accounts", initial=1, min_value=1, max_value=100_000)
    days = WholeNumberField(label="Days until it expires", initial=7, min_value=1, max_value=3650)
    field_order = ["label", "max_uses", "days"]


class NewPlayerForm(ReasonForm):
    username = LineField()
    field_order = ["username"]

    def clean_username(self) -> str:
        username = names.tidy(self.cleaned_data["username"])
        names.validate(username)
        return username
