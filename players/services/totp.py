"""An operator's authenticator app: enrolling it, checking its codes, and removing it."""

import math

from django.db import transaction
from django_otp.plugins.otp_totp.models import TOTPDevice

from languages.messages import in_english
from liarsdice_server import timekeeping
from liarsdice_server.problems import Problem
from players.models import AuditEntry, Player
from players.services import access


def enrolled_device(player: Player) -> TOTPDevice | None:
    device: TOTPDevice | None = TOTPDevice.objects.filter(user=player, confirmed=True).first()
    return device


def unconfirmed_device(player: Player, device_id: int | None) -> TOTPDevice | None:
    devices = TOTPDevice.objects.filter(user=player, confirmed=False)
    device: TOTPDevice | None = devices.filter(pk=device_id).first()
    return device


@transaction.atomic
def begin(*, player: Player) -> TOTPDevice:
    """Make a new authenticator key, which has no effect until it is confirmed."""
    Player.objects.lock_signed_in(player)
    if enrolled_device(player):
        raise Problem("forbidden", in_english("Two-step sign-in is on already."))
    erase(player)
    device: TOTPDevice = TOTPDevice.objects.create(user=player, name="admin", confirmed=False)
    return device


def check(*, device: TOTPDevice, code: str) -> None:
    """Check a code, which works once. Each wrong one doubles the wait before the next try."""
    with transaction.atomic():
        locked = TOTPDevice.objects.select_for_update().filter(pk=device.pk).first()
        if locked is None:
            raise Problem(
                "not_found", in_english("That authenticator has been removed. Reload the page.")
            )
        allowed, why = locked.verify_is_allowed()
        right = allowed and locked.verify_token("".join(code.replace("-", " ").split()))
    # Raised out here, so that the count of wrong codes is committed.
    if not allowed:
        wait = max(1, math.ceil((why["locked_until"] - timekeeping.now()).total_seconds()))
        raise Problem("rate_limited", in_english(f"Too many wrong codes. Try again in {wait} s."))
    if not right:
        raise Problem(
            "forbidden", in_english("That code is wrong or used. Enter the next one from your app.")
        )


def confirm(*, player: Player, device: TOTPDevice, code: str) -> None:
    check(device=device, code=code)
    with transaction.atomic():
        Player.objects.lock(player.id)
        if not TOTPDevice.objects.filter(pk=device.pk).update(confirmed=True):
            raise Problem("not_found", in_english("This key has been replaced. Reload the page."))
        _audit(player, player, "enrol_totp", "Their own choice")


def remove(*, player: Player, device: TOTPDevice, code: str) -> None:
    check(device=device, code=code)
    with transaction.atomic():
        erase(player)
        _audit(player, player, "remove_totp", "Their own choice")


@transaction.atomic
def reset(*, player: Player, reason: str) -> None:
    """Remove a lost phone's authenticator, and end all sessions, since the phone may hold one."""
    if not enrolled_device(player):
        raise Problem("not_found", in_english(f"{player.username} has no authenticator to remove."))
    access.end_sessions_and_links(player=player)
    erase(player)
    _audit(None, player, "reset_totp", reason)


def erase(player: Player) -> None:
    TOTPDevice.objects.filter(user=player).delete()


def _audit(actor: Player | None, player: Player, action: str, reason: str) -> None:
    AuditEntry.objects.create(actor=actor, action=action, player_id=player.id, reason=reason)
