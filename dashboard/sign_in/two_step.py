"""Two-step sign-in: the code that follows the password, and turning it on and off."""

from base64 import b32encode, b64encode
from collections.abc import Callable
from io import BytesIO
from textwrap import wrap
from typing import Any

import django_otp
from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.text import slugify
from django_otp.plugins.otp_totp.models import TOTPDevice
from django_otp.qr import write_qrcode_image
from unfold import widgets

from dashboard.next_page import next_page
from liarsdice_server.http.addresses import client_address
from liarsdice_server.problems import Problem
from players.models import Player
from players.services import accounts, totp

# A new key is shown only to the session that asked for it.
ENROLLING = "enrolling_device"


class CodeForm(forms.Form):
    code = forms.CharField(
        max_length=20,
        widget=widgets.UnfoldAdminTextInputWidget(
            {"autocomplete": "one-time-code", "inputmode": "numeric", "autofocus": True}
        ),
    )


class PasswordForm(forms.Form):
    password = forms.CharField(
        strip=False,
        widget=widgets.UnfoldAdminPasswordWidget(
            {"autocomplete": "current-password", "autofocus": True}
        ),
    )


def is_cleared(request: HttpRequest) -> bool:
    """Say whether this session has passed the second step, or does not need one."""
    device = _device(request)
    if device is None:
        return not settings.ADMIN_REQUIRE_TOTP
    return bool(request.session.get(django_otp.DEVICE_ID_SESSION_KEY) == device.persistent_id)


def page(request: HttpRequest) -> HttpResponse:
    """Show whichever step this operator has reached."""
    player = _operator(request)
    if device := _device(request):
        return (_turn_off if is_cleared(request) else _ask_for_code)(request, device)
    if device := totp.unconfirmed_device(player, request.session.get(ENROLLING)):
        return _scan(request, device)
    return _offer(request)


def _ask_for_code(request: HttpRequest, device: TOTPDevice) -> HttpResponse:
    def submit(code: str) -> str:
        totp.check(device=device, code=code)
        _clear(request, device)
        return next_page(request)

    explanation = "Enter the six-digit code from your authenticator app."
    return _step(request, CodeForm, submit, explanation, "Verify")


def _offer(request: HttpRequest) -> HttpResponse:
    def submit(password: str) -> str:
        player, address = _operator(request), client_address(request)
        accounts.confirm_password(player=player, given=password, field="password", address=address)
        request.session[ENROLLING] = totp.begin(player=player).pk
        return request.get_full_path()

    state = "This server requires it." if settings.ADMIN_REQUIRE_TOTP else "It is off for you."
    explanation = (
        "With two-step sign-in, the admin asks for a code from an authenticator app after your"
        f" password. {state} Enter your password to set it up."
    )
    return _step(request, PasswordForm, submit, explanation, "Set up")


def _scan(request: HttpRequest, device: TOTPDevice) -> HttpResponse:
    def submit(code: str) -> str:
        totp.confirm(player=_operator(request), device=device, code=code)
        _clear(request, device)
        messages.success(request, "Two-step sign-in is on.")
        return next_page(request)

    image = BytesIO()
    write_qrcode_image(device.config_url, image)  # type: ignore[no-untyped-call]
    return _step(
        request,
        CodeForm,
        submit,
        "Scan this with your authenticator app, then enter the code that it shows.",
        "Turn on",
        qr_code=f"data:image/svg+xml;base64,{b64encode(image.getvalue()).decode()}",
        key=" ".join(wrap(b32encode(device.bin_key).decode(), 4)),
    )


def _turn_off(request: HttpRequest, device: TOTPDevice) -> HttpResponse:
    def submit(code: str) -> str:
        totp.remove(player=_operator(request), device=device, code=code)
        messages.success(request, "Your authenticator is removed.")
        return next_page(request)

    explanation = "Two-step sign-in is on. To turn it off or change phones, enter a current code."
    return _step(request, CodeForm, submit, explanation, "Remove authenticator")


def _step(
    request: HttpRequest,
    form_class: type[forms.Form],
    submit: Callable[..., str],
    explanation: str,
    submit_label: str,
    **context: Any,
) -> HttpResponse:
    # A form left open in another tab must not be taken for this step: a code that was meant to
    # sign in would remove the authenticator.
    name = slugify(submit_label)
    posted = request.method == "POST"
    if posted and request.POST.get("step") != name:
        return HttpResponseRedirect(next_page(request))
    form = form_class(request.POST if posted else None)
    if form.is_valid():
        try:
            return HttpResponseRedirect(submit(**form.cleaned_data))
        except Problem as problem:
            form.add_error(None, problem.detail)
    context |= admin.site.each_context(request)
    context |= {"title": "Two-step sign-in", "explanation": explanation, "form": form}
    context |= {"step": name, "submit_label": submit_label, "back": next_page(request)}
    return render(request, "dashboard/two_step.html", context, status=400 if posted else 200)


def _clear(request: HttpRequest, device: TOTPDevice) -> None:
    request.session.cycle_key()
    request.session[django_otp.DEVICE_ID_SESSION_KEY] = device.persistent_id


def _device(request: HttpRequest) -> TOTPDevice | None:
    kept = vars(request)
    if "_totp_device" not in kept:
        kept["_totp_device"] = totp.enrolled_device(_operator(request))
    device: TOTPDevice | None = kept["_totp_device"]
    return device


def _operator(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user
