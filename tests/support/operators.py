"""Operators signed in to the admin, and the authenticator app in their pocket."""

import time
from base64 import b32decode

from django.test import Client
from django_otp.oath import TOTP

from players.models import Player
from players.services import roles
from tests.support.clients import PASSWORD


def operator(role, username=None):
    """A signed-in client, with its `account`. A player of that name is promoted if there is one."""
    username = username or f"the-{role}"
    account = Player.objects.named(username) or Player.objects.create_user(username, PASSWORD)
    if role == "superuser":
        Player.objects.filter(id=account.id).update(is_staff=True, is_superuser=True)
    else:
        roles.assign(actor=None, reason="New to the team", player_id=account.id, role=role)
    client = Client()
    client.account = Player.objects.get(id=account.id)
    client.force_login(client.account)
    return client


def code_for(key, steps_ahead=0):
    """Codes work once, so a second use within half a minute needs the next step's."""
    app = TOTP(b32decode(key.replace(" ", "")))
    app.time = time.time() + 30 * steps_ahead
    return f"{app.token():06}"
