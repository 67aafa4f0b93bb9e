"""Something for each of the admin's queues."""

import secrets

from games.models import Game, Status
from games.notices.turns import YourTurn
from games.services import talk
from liarsdice_server import timekeeping
from notices import results
from notices.models import Delivery, Webhook
from players.models import Kind, Player

COMPLAINTS = (
    ("Only a fool would call that. Go and learn to count.", "Insults after every round"),
    ("Cheap loaded dice at dice.example, ask me how!", "Advertising"),
)


def report_messages() -> None:
    games = Game.objects.filter(status=Status.FINISHED).exclude(seats__player__kind=Kind.BOT)
    for game, (text, reason) in zip(games.order_by("-ended_at")[:2], COMPLAINTS, strict=False):
        author, reporter, *_ = (seat.player for seat in game.seats.order_by("number"))
        message = talk.say(game_id=game.id, player=author, text=text)
        talk.report(game_id=game.id, message_id=message.id, player=reporter, reason=reason)


def fail_a_delivery(player: Player) -> None:
    """Save a failed delivery to a disabled webhook, so that the demo sends nothing."""
    now = timekeeping.now()
    webhook = Webhook.objects.create(
        player=player,
        url="https://sample-bot.invalid/turns",
        secret=f"whsec_{secrets.token_hex(16)}",
        events=YourTurn.name,
        disabled_at=now,
        disabled_reason=results.RECEIVER_GONE,
    )
    Delivery.objects.create(
        player=player,
        channel=Delivery.Channel.WEBHOOK,
        webhook=webhook,
        kind=YourTurn.name,
        status=Delivery.Status.FAILED,
        due_at=None,
        attempts=1,
        attempted_at=now,
        result=results.answered(410),
    )
