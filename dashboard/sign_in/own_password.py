"""Changing one's own password in the admin, under the same rules as in the API."""

from typing import Any

from django.contrib.auth.views import PasswordChangeView
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from unfold.forms import AdminOwnPasswordChangeForm

from liarsdice_server.http.addresses import client_address
from liarsdice_server.problems import Problem
from players import passwords
from players.models import Player
from players.pages import cookies
from players.services import accounts


class OwnPasswordForm(AdminOwnPasswordChangeForm):
    user: Player

    def __init__(self, user: Player, *, address: str, **kwargs: Any) -> None:
        super().__init__(user, **kwargs)  # type: ignore[arg-type]
        self.address = address
        self.fields["new_password1"].help_text = (
            f"At least {passwords.MIN_LENGTH} characters. Changing it ends your tokens, other"
            " sessions, apps' sign-ins, webhooks and push, and your service apps' secrets."
        )

    def clean_new_password1(self) -> str:
        password: str = self.cleaned_data["new_password1"]
        passwords.validate(password)
        return password

    def clean_old_password(self) -> str:
        given: str = self.cleaned_data["old_password"]
        try:
            accounts.confirm_password(
                player=self.user, given=given, field="old_password", address=self.address
            )
        except Problem as problem:
            raise ValidationError(problem.detail) from None
        return given

    def save(self, commit: bool = True) -> Player:
        password = self.cleaned_data["new_password1"]
        accounts.set_password(player=self.user, password=password, keep_token=None)
        return self.user


class OwnPassword(PasswordChangeView):
    form_class = OwnPasswordForm

    def form_valid(self, form: Any) -> HttpResponse:
        # The change revokes the browser's token. This session has just given the password anew.
        self.request.session.pop(cookies.SESSION_TOKEN, None)
        return super().form_valid(form)

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "address": client_address(self.request)}
