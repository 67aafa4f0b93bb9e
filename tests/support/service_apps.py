"""A service app, and its members as players that it acts as."""

from urllib.parse import quote, urlencode

from django.test import Client
from django.utils import timezone

from players import models
from tests.support.clients import Player, ok


class Member(Player):
    def __init__(self, app, external_id):
        super().__init__(app.url, app.token)
        self.external_id = external_id

    def request(self, method, path, body=None, *, headers=None, **options):
        acting = {"Act-As": quote(self.external_id), **(headers or {})}
        return super().request(method, path, body, headers=acting, **options)


class ServiceApp(Player):
    """Asks as the app itself. With a real server, the caller approves it and signs it in."""

    def __init__(self, owner, name="Dice Room"):
        super().__init__(owner.url)
        made = ok(owner.post("/apps", {"name": name, "service": True}), 201)
        self.owner, self.id, self.secret = owner, made["client_id"], made["client_secret"]

    @classmethod
    def approved(cls, owner=None, **fields):
        app = cls(owner or Player.registered(), **fields)
        # With no audit entry, which a test that commits could never clear away.
        models.ServiceApp.objects.filter(id=app.id).update(approved_at=timezone.now())
        return app.sign_in()

    def ask_for_token(self, **changes):
        sent = {"grant_type": "client_credentials", "client_id": self.id}
        sent |= {"client_secret": self.secret, **changes}
        if self.url:
            return self._http.post("/oauth/token", data=sent)
        return Client().post("/oauth/token", urlencode(sent), "application/x-www-form-urlencoded")

    def sign_in(self):
        self.token = ok(self.ask_for_token())["access_token"]
        return self

    def path_of(self, external_id):
        return f"/app/players/{quote(external_id, safe='')}"

    def member(self, external_id, **fields):
        card = ok(self.put(self.path_of(external_id), fields), 201)["player"]
        member = Member(self, external_id)
        member.id, member.username = card["id"], card["username"]
        return member
