"""A club made through the API."""

from tests.support.clients import ok


class Club:
    def __init__(self, owner, members=(), **settings):
        made = ok(owner.post("/clubs", {"name": "Thursday dice", **settings}), 201)
        self.owner, self.id, self.code = owner, made["id"], made["invite_code"]
        self.path = f"/clubs/{self.id}"
        for player in members:
            ok(self.join(player))

    def join(self, player):
        return player.post(f"{self.path}/join", {"invite_code": self.code})

    def leave(self, player):
        return player.post(f"{self.path}/leave")

    def invite(self, *players, by=None):
        names = {"usernames": [player.username for player in players]}
        return ok((by or self.owner).post(f"{self.path}/invitations", names))

    def set_role(self, player, role, *, by=None):
        return (by or self.owner).put(f"{self.path}/members/{player.id}", {"role": role})

    def remove(self, player, *, by=None):
        return (by or self.owner).delete(f"{self.path}/members/{player.id}")

    def roles(self, viewer=None):
        rows = (viewer or self.owner).everything(f"{self.path}/members")
        return {row["player"]["id"]: row["role"] for row in rows}

    def listed(self, what):
        rows = self.owner.everything(f"{self.path}/{what}")
        return {row["player"]["id"]: row["status"] for row in rows}
