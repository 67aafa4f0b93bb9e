"""The words and headers of each email. They are plain text, and never hold a die."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.core.mail import EmailMessage
from django.template.loader import render_to_string

from games.models import Game
from liarsdice_server import own_address
from players import links
from players.models import AccountMail, Delivery, Notice, Player
from players.selectors import card

ACCOUNT_MAIL = {
    AccountMail.CONFIRMATION: ("Confirm your address for Liar's Dice", links.CONFIRM),
    AccountMail.PASSWORD_RESET: ("Reset your Liar's Dice password", links.RESET),
}
HEADLINES = {
    Notice.DEADLINE_NEAR: "Time is running out against {}",
    Notice.YOUR_TURN: "Your turn against {}",
    Notice.INVITATION: "{} invites you to a game",
}


class News(NamedTuple):
    row: Delivery
    game: Game


def about_account(player: Player, row: Delivery) -> EmailMessage:
    subject, link = ACCOUNT_MAIL[AccountMail(row.kind)]
    context = {"username": player.username, "link": link.url_for(player)}
    return _message(player, row, subject, f"players/mail/{row.kind}.txt", context)


def about_games(player: Player, news: Sequence[News]) -> EmailMessage:
    news = sorted(news, key=lambda item: list(HEADLINES).index(Notice(item.row.kind)))
    items = [
        {
            "headline": _headline(player, item),
            "deadline": item.game.deadline,
            "link": f"{own_address.url()}/#/games/{item.game.id}",
        }
        for item in news
    ]
    more = f", and {len(items) - 1} more" if len(items) > 1 else ""
    subject = f"Liar's Dice: {items[0]['headline']}{more}"
    unsubscribe = links.UNSUBSCRIBE.url_for(player)
    context = {"username": player.username, "items": items, "unsubscribe": unsubscribe}
    message = _message(player, news[0].row, subject, "games/mail/news.txt", context)
    message.extra_headers["List-Unsubscribe"] = f"<{unsubscribe}>"
    message.extra_headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return message


def _headline(player: Player, item: News) -> str:
    if item.row.kind == Notice.INVITATION:
        others = list(Player.objects.filter(id=item.row.data["from_player_id"]))
    else:
        seats = sorted(item.game.seats.all(), key=lambda seat: seat.number)
        others = [seat.player for seat in seats if seat.player_id != player.id]
    names = ", ".join(card(other)["username"] for other in others)
    return HEADLINES[Notice(item.row.kind)].format(names or "Someone")


def _message(
    player: Player, row: Delivery, subject: str, template: str, context: Mapping[str, Any]
) -> EmailMessage:
    headers = {
        # The same on a retry, so that a mailbox can discard a second copy.
        "Message-ID": f"<{row.id.hex}@{urlsplit(own_address.url()).hostname}>",
        "Auto-Submitted": "auto-generated",
    }
    body = render_to_string(template, context).strip() + "\n"
    return EmailMessage(subject, body, to=[player.email], headers=headers)
