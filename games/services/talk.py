"""Table talk. It adds nothing to the log, so it can never make a move stale."""

from uuid import UUID, uuid4

from django.db import transaction

from games.models import Message, Report
from games.selectors import access
from games.services.changes import change
from games.services.idempotency import IdempotencyKey, key_reused, once
from games.store import Table
from languages.messages import because
from liarsdice_server import limits
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem
from players.models import Player


def say(
    *, game_id: UUID, player: Player, text: str, idempotency_key: IdempotencyKey | None = None
) -> Message:
    message_id = uuid4()

    def act(table: Table) -> None:
        access.require_seat(table, player)
        game = table.game
        game.message_count += 1
        said = {"number": game.message_count, "text": text, "created_at": table.now}
        table.unsaved.added.append(Message(id=message_id, game_id=game_id, player=player, **said))
        if idempotency_key:
            table.unsaved.added.append(idempotency_key.receipt(message_id))
        table.announcements.topics.add(wakeups.talk_topic(game_id))
        table.notify_players()

    def post() -> UUID:
        limits.spend(("message", player.id))
        change(game_id, act)
        return message_id

    message = player.messages.filter(id=once(idempotency_key, post, lambda id: id)).first()
    if message is None:
        raise key_reused()
    return message


def report(
    *,
    game_id: UUID,
    message_id: UUID,
    player: Player,
    reason: str,
    idempotency_key: IdempotencyKey | None = None,
) -> None:
    @transaction.atomic
    def act() -> None:
        access.require_seat(access.find(game_id), player)
        if not Message.objects.filter(id=message_id, game=game_id).exists():
            raise Problem("not_found", because("no_such_message", "This game has no such message."))
        limits.spend(("message", player.id))
        Report.objects.get_or_create(
            message_id=message_id, reporter=player, defaults={"reason": reason}
        )
        if idempotency_key:
            idempotency_key.receipt(message_id).save(force_insert=True)

    once(idempotency_key, act, lambda subject: None)
