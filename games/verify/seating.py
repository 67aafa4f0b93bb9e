"""Who sat where at the start, and with what entropy, by the log."""

from dataclasses import dataclass

from games.engine.lots import seat_order
from games.verify.faults import Wrong
from games.verify.log import SEATING, Log


@dataclass(slots=True)
class Sitter:
    player_id: str
    entropy: str = ""


def seat_players(log: Log, *, commitment: str, max_seats: int, seed: bytes = b"") -> list[Sitter]:
    created = log.take()
    created.must_be({"type": "game_created", "data": {"seat": 0}}, "a log opens with")
    created["data"]["commitment"].must_be(commitment, "the seed hashes to")
    sitters = [Sitter(created["data"]["player_id"].text())]
    while (kind := log.peek()["type"].text()) in SEATING:
        data = log.take()["data"]
        if kind == "player_joined":
            data["seat"].must_be(len(sitters), "the next free seat is")
            if len(sitters) == max_seats:
                raise data["seat"].wrong("the table was full")
            sitters.append(Sitter(data["player_id"].text(), data["entropy"].entropy()))
        elif kind == "player_left":
            leaver = sitters.pop(data["seat"].seat(len(sitters)))
            data["player_id"].must_be(leaver.player_id, "that seat held")
        else:
            sitters[data["seat"].seat(len(sitters))].entropy = data["entropy"].entropy()
    if seed and kind == "game_started" and created["data"].has("seats_by_lot"):
        seated = [sitter.player_id for sitter in sitters]
        if seated != seat_order(seed, seated):
            raise Wrong("The players are not in the seats that the seed draws for them.")
    return sitters
