"""An OAuth app, and the browser in which a player lets it in."""

import base64
import hashlib
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.test import Client

from tests.support.clients import PASSWORD, Player, ok

BACK = "https://dice.example.com/back"
VERIFIER = "v" * 43
CHALLENGE = base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode()[:43]


def browser_of(player):
    browser = Client()
    sent = {"username": player.username, "password": PASSWORD}
    assert browser.post("/account/sign-in", sent).status_code == 302
    return browser


def told(redirect):
    assert redirect.status_code == 302, redirect.content
    return dict(parse_qsl(urlsplit(redirect["Location"]).query))


def bearer(tokens):
    return Player(token=tokens["access_token"])


class App:
    def __init__(self, owner, back=BACK, name="Pocket Dice"):
        self.id = ok(owner.post("/apps", {"name": name, "redirect_uris": [back]}), 201)["id"]
        self.back = back

    def link(self, **changes):
        asked = {
            "response_type": "code",
            "client_id": self.id,
            "redirect_uri": self.back,
            "scope": "play",
            "state": "a b&c",
            "code_challenge": CHALLENGE,
            "code_challenge_method": "S256",
        }
        return f"/oauth/authorize?{urlencode(asked | changes)}"

    def post(self, route, **fields):
        sent = urlencode({"client_id": self.id, **fields})
        return Client().post(f"/oauth/{route}", sent, "application/x-www-form-urlencoded")

    def code_for(self, player, **changes):
        return told(browser_of(player).post(self.link(**changes), {"allow": "1"}))["code"]

    def redeem(self, code, **changes):
        fields = {"code": code, "code_verifier": VERIFIER, "redirect_uri": self.back} | changes
        return self.post("token", grant_type="authorization_code", **fields)

    def tokens_for(self, player, **changes):
        return ok(self.redeem(self.code_for(player, **changes)))

    def refresh(self, tokens, **fields):
        token = tokens["refresh_token"]
        return self.post("token", grant_type="refresh_token", refresh_token=token, **fields)
