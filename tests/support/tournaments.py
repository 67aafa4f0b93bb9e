"""A tournament made through the API, and ways to play its tables."""

from players.models import Player as Account
from players.services import tokens
from tests.support.clients import Game, Player, _numbers, ok
from tournaments.services import sweep


def crowd(count):
    """Registered players, made without the cost of hashing passwords."""
    players = []
    for _ in range(count):
        account = Account.objects.create_user(f"entrant{next(_numbers)}")
        player = Player(token=tokens.issue(player=account, name="test")[1])
        player.id, player.username = str(account.id), account.username
        players.append(player)
    return players


class Table(Game):
    """One of a round's games, with its players in seat order."""

    def __init__(self, event, listed):
        self.id, self.code, self.tournament_id = listed["game_id"], "", event.id
        self.path = f"/games/{self.id}"
        known = {player.id: player for player in event.players}
        self.players = [known[card["id"]] for card in listed["players"] if card["id"] in known]

    def end(self, key=lambda player: player.username):
        """Have all but the first in that order resign, from the last up."""
        order = sorted(self.players, key=key)
        for player in reversed(order[1:]):
            ok(self.resign(player))
        return order


class Event:
    def __init__(self, organiser, players=(), **plan):
        made = ok(organiser.post("/tournaments", {"name": "Friday night", **plan}), 201)
        self.organiser, self.id, self.code = organiser, made["id"], made["invite_code"]
        self.path, self.players = f"/tournaments/{self.id}", []
        for player in players:
            ok(self.join(player))

    def join(self, player):
        if player not in self.players:
            self.players.append(player)
        return player.post(f"{self.path}/join", {"invite_code": self.code})

    def order(self, action, body=None, **options):
        return self.organiser.post(f"{self.path}/{action}", body, **options)

    def start(self):
        ok(self.order("start"))
        return self

    def view(self, player=None):
        return ok((player or self.organiser).get(self.path))

    def rounds(self):
        return self.organiser.everything(f"{self.path}/rounds")

    def tables(self):
        return [Table(self, listed) for listed in self.rounds()[-1]["tables"]]

    def standings(self):
        return self.organiser.everything(f"{self.path}/standings")

    def row(self, player):
        return next(row for row in self.standings() if row["player"]["id"] == player.id)

    def carry_on(self):
        """In the test process, where nothing sweeps by itself."""
        sweep.advance_now(self.id)
        return self.view()

    def play_round(self):
        for table in self.tables():
            if ok(self.organiser.get(table.path))["status"] == "active":
                table.end()
        return self.carry_on()

    def play_out(self):
        while (view := self.play_round())["status"] == "running":
            pass
        return view
