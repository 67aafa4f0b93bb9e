"""Playing again: one new table for everyone from an ended game."""

from uuid import UUID

from django.db import transaction

from games.engine.rules import MIN_SEATS
from games.models import Game, Invitation, Origin, Visibility
from games.selectors import access
from games.services import invitations, tables
from games.services.changes import change, change_once, commit
from games.services.idempotency import IdempotencyKey
from games.store import Table
from languages.messages import because
from liarsdice_server.problems import Problem
from players.models import Kind, Player
from players.services import blocks


def rematch(
    *,
    game_id: UUID,
    player: Player,
    entropy: str = "",
    idempotency_key: IdempotencyKey | None = None,
) -> Table:
    def join(table: Table, player: Player) -> None:
        if not table.seat_of(player):
            tables.sit(table, player, entropy)

    @transaction.atomic
    def act() -> Table:
        # Those who ask at the same moment take turns, and so find the first one's table.
        list(Game.objects.filter(id=game_id).select_for_update(no_key=True).values("id"))
        old = access.find(game_id)
        access.require_seat(old, player)
        if not old.game.over:
            raise Problem(
                "game_not_over",
                because("rematch_before_end", "Ask for a rematch once this game has ended."),
            )
        # Locked, so that it cannot declare itself a program while it sits down.
        [asker] = Player.objects.lock(player.id)
        access.require_in_club(old.game, asker)
        if old.game.bars(asker):
            raise Problem("forbidden", access.NO_PROGRAMS)
        offered = old.game.rematch
        if offered and (offered.started_at or not offered.over):
            return change(offered.id, lambda table: join(table, asker), idempotency_key)
        if all(seat.player.kind == Kind.DELETED for seat in old.seats if seat.player != asker):
            raise Problem(
                "forbidden",
                because(
                    "no_one_left_for_rematch",
                    "Everyone else in this game has closed their account.",
                ),
            )
        table = _same_table_again(old, asker, entropy)
        commit(table, idempotency_key)
        old.game.rematch = table.game
        old.notify_players()
        commit(old)
        return table

    return change_once(idempotency_key, act)


def _same_table_again(old: Table, host: Player, entropy: str) -> Table:
    others = [seat.player_id for seat in old.seats if seat.player_id != host.id]
    apart = blocks.blocked_either_way(host, others)
    active = Player.objects.filter(id__in=set(others) - apart, is_active=True)
    willing = {
        other.id: other
        for other in active
        if not (old.game.bars(other) or access.is_outsider(old.game, other))
    }
    # Nobody is asked twice to the same rematch, though they may still come.
    refusals = Invitation.objects.filter(
        game=old.game.rematch_id, status=Invitation.Status.DECLINED
    )
    refused = set(refusals.values_list("player", flat=True))
    tables.require_room_for_table(host)
    setup = tables.Setup(
        max_seats=max(MIN_SEATS, 1 + len(willing)),
        # Whatever the old game was, the new seats are meant for its players.
        visibility=Visibility.PRIVATE,
        rules=old.rules,
        turn_seconds=old.game.turn_seconds,
        max_missed=old.game.max_missed,
        allow_vacation=old.game.allow_vacation,
        bank_seconds=old.game.bank_seconds,
        game_seconds=old.game.game_seconds,
        quiet_hours=old.game.allow_quiet_hours,
        rated=old.game.wants_rating,
        allow_programs=old.game.allow_programs,
        club_id=old.game.club_id,
    )
    table = tables.new_table(host, setup, origin=Origin.REMATCH)
    tables.give_entropy(table, table.seats[0], entropy)
    for other in (willing[player_id] for player_id in others if player_id in willing):
        if other.kind == Kind.BOT:
            tables.take_seat(table, other)
        elif other.id in refused or invitations.has_had_enough(table, host, other):
            asked = {"game": table.game, "player": other, "inviter": host, "created_at": table.now}
            table.unsaved.added.append(Invitation(**asked, status=Invitation.Status.DECLINED))
        else:
            invitations.add_invitation(table, host, other)
    return table
