"""Sign-in to the cookie pages, under the same limits as sign-in to the API."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from liarsdice_server.http.addresses import client_address
from liarsdice_server.problems import Problem
from players.models import Player
from players.services import accounts


class LimitedBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> Player | None:
        if username is None or password is None:
            return None
        address = client_address(request) if request else "local"
        try:
            return accounts.sign_in(username=username, password=password, address=address)
        except Problem as problem:
            if problem.code == "not_authenticated":
                return None
            # Sign-in forms show this in place of "wrong password".
            raise ValidationError(problem.detail, code=problem.code) from None
