"""Liar's Dice in chat rooms, as a service app. The server keeps the games, so it can restart.

    python examples/chat_room.py SERVER_URL CLIENT_ID CLIENT_SECRET [PORT]

Here the room is this terminal: type `ann: !new`. For a real one, pass your own `say` and
`whisper`, and call `hear` with each message.
"""

import re
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

from liarsdice_client import App, BadSignature, Bid, Call, ClientError, Exact, Pass, verify_webhook
from liarsdice_client.models import (
    GameCancelled,
    GameFinished,
    MoveMade,
    Outcome,
    PlacedBid,
    RoundStarted,
)

HELP = "Say !new [RULES], !join, !bot [LEVEL], !start, !bid 4 3, !liar, !exact, !pass or !resign."


class DiceBot:
    def __init__(self, app, say, whisper):
        self.app, self.say, self.whisper = app, say, whisper
        self.told = {}  # For each game, the last event and the last turn that its room has heard.

    def hear(self, room, user, name, text):
        if command := re.fullmatch(r"!(\w+)\s*(.*)", text.strip().lower()):
            try:
                self.obey(room, user, name, *command.groups())
            except ClientError as error:
                self.say(room, f"{name}: {error}")

    def obey(self, room, user, name, word, rest):
        # The room is a player too, which manages its table and sees no hand.
        self.app.put_player(f"room:{room}", room)
        self.app.put_player(f"user:{user}", name)
        manager, member = self.app.acting_as(f"room:{room}"), self.app.acting_as(f"user:{user}")
        live = [
            g for s in ("waiting", "active") for g in manager.my_games(role="manager", status=s)
        ]
        if word == "new" and not live:
            setup = {"rules": rest or "classic", "clock": {"turn_seconds": 300}, "max_seats": 6}
            game = manager.create_game(sit=False, metadata={"room": room}, **setup)
            member.join(game.id, game.invite_code)
            return self.say(room, f"{name} opens a table. Say !join, and then !start.")
        if not live:
            return self.say(room, HELP)
        game, moves = manager.game(live[0].id), {"liar": Call(), "exact": Exact(), "pass": Pass()}
        if numbers := re.fullmatch(r"(\d{1,3})\D+(\d)\D*", rest):
            moves["bid"] = Bid(*map(int, numbers.groups()), pure="pure" in rest)
        if word == "join":
            self.say(room, f"{len(member.join(game.id, game.invite_code).seats)} are seated.")
        elif word == "bot":
            self.say(room, f"{len(manager.add_bot(game.id, rest or 'normal').seats)} are seated.")
        elif word == "start":
            manager.start(game.id)
        elif word == "resign":
            (member.resign if game.turn else member.leave)(game.id)
        elif word in moves and game.turn:
            # So a slow "!liar" never lands on a bid that the room has not heard.
            member.move(game.id, moves[word], turn=self.told.get(game.id, (0, None))[1])
        else:
            self.say(room, f"A table is open. {HELP}")

    def tell(self, news):
        """One event of a game's log. They come in order, but may come twice."""
        seq, turn = self.told.get(news.game_id, (0, None))
        ids = [member.external_id for member in news.members if member.external_id]
        rooms = [each for each in ids if each.startswith("room:")]
        if news.event.seq <= seq or not rooms:
            return
        game = self.app.acting_as(rooms[0]).game(news.game_id)
        room = game.metadata["room"]
        match news.event.data:
            case RoundStarted(number=number, dice_in_play=dice, ones_wild=wild):
                self.say(room, f"Round {number}: {dice} dice, ones {'' if wild else 'not '}wild.")
                for member in set(ids) - set(rooms):
                    view = self.app.acting_as(member).game(game.id)
                    if view.round and view.round.number == number and view.you.dice:
                        self.whisper(member.removeprefix("user:"), f"Your dice: {view.you.dice}")
            case PlacedBid(seat=seat, quantity=quantity, face=face, pure=pure, show=show):
                self.say(room, f"{game.name(seat)} bids {quantity} × {face}{' pure' * pure}.")
                if show:
                    self.say(room, f"{game.name(seat)} shows {show} and rolls the rest again.")
            case MoveMade(seat=seat, move=move):
                self.say(room, f"{game.name(seat)} says {move.type}.")
            case Outcome(hands=hands, count=count, changes=changes, doubted_pass=doubted):
                shown = [f"{game.name(hand.seat)} {hand.dice}" for hand in hands]
                if doubted:
                    shown.append("the pass was true" if doubted.held else "the pass was a bluff")
                elif count is not None:
                    shown.append(f"the count is {count}")
                shown += [f"{game.name(each.seat)} {each.delta:+}" for each in changes]
                self.say(room, f"Cups up: {'; '.join(shown)}.")
            case GameFinished(winner=winner):
                self.say(room, f"{game.name(winner)} wins!")
            case GameCancelled():
                self.say(room, "The table has closed.")
        if game.turn and game.version == news.event.seq:
            turn = game.turn.number
            self.told[game.id] = seq, turn
            self.say(room, f"{game.name(game.turn.seat)} to move.")
        self.told[game.id] = news.event.seq, turn

    def listen(self, port):
        """Take the app's one webhook, on this machine. Elsewhere, give it a public address."""
        bot = self

        class Receiver(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                try:
                    notice = verify_webhook(hook.secret, body, dict(self.headers))
                except BadSignature:
                    return self.send_error(401)
                if notice.type == "game_event":
                    bot.tell(notice.data)
                self.send_response_only(204)
                self.end_headers()

        server = HTTPServer(("127.0.0.1", port), Receiver)
        for old in list(self.app.webhooks()):
            self.app.remove_webhook(old.id)
        hook = self.app.add_webhook(f"http://127.0.0.1:{server.server_port}", events=["game_event"])
        Thread(target=server.serve_forever, daemon=True).start()
        return server


if __name__ == "__main__":
    with App(*sys.argv[1:4]) as app:
        bot = DiceBot(app, lambda _, text: print(text), lambda to, text: print(f"(to {to}) {text}"))
        bot.listen(int(sys.argv[4]) if sys.argv[4:] else 0)
        for line in sys.stdin:
            name, _, text = line.partition(":")
            bot.hear("lounge", name, name, text)
