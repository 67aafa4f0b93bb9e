"""Making a table, holding seats at it for others, and calling it off."""

from collections.abc import Sequence

from django.db import transaction

from games.engine.commands import Cancel
from games.models import Game, Invitation, Status
from games.selectors import access
from games.services import invitations, tables
from games.services.changes import change, change_once, commit
from games.services.idempotency import IdempotencyKey
from games.store import Table
from languages.formats import listed
from languages.messages import because
from liarsdice_server import limits
from liarsdice_server.problems import Problem, invalid
from players.models import Player
from players.services import blocks


def create(
    *,
    player: Player,
    setup: tables.Setup,
    sit: bool = True,
    reserve: Sequence[str] = (),
    idempotency_key: IdempotencyKey | None = None,
) -> Table:
    @transaction.atomic
    def act() -> Table:
        tables.require_room_for_table(player)
        table = tables.new_table(player, setup)
        if not sit:
            tables.stand_aside(table)
        if reserve:
            _hold_seats(table, player, _players_named(reserve))
        # While it is locked, the player cannot declare itself a program, nor leave a club.
        [maker] = Player.objects.lock(player.id)
        access.require_in_club(table.game, maker)
        if sit and table.game.bars(maker):
            advice = because(
                "program_at_own_barred_table",
                "A program cannot sit at a table that bars programs. Set `sit` to false.",
            )
            raise Problem("forbidden", advice)
        commit(table, idempotency_key)
        return table

    return change_once(idempotency_key, act)


def _players_named(usernames: Sequence[str]) -> list[Player]:
    """Find every player or refuse, since a table that is one seat short would start too soon."""
    named = Player.objects.all_named(usernames)
    if unknown := [name for name in usernames if name not in named]:
        raise invalid(
            {
                "reserve": [
                    because(
                        "unknown_players_reserved",
                        "No player is called {names}.",
                        names=listed(unknown, "or"),
                    )
                ]
            },
            unknown=unknown,
        )
    return [named[name] for name in usernames]


def _hold_seats(table: Table, maker: Player, guests: Sequence[Player]) -> None:
    """Invite the guests and hold their seats.

    A block between two guests is hidden from the maker. It takes effect when one sits down.
    """
    limits.spend(("invitation", maker.id), requests=len(guests))
    apart = blocks.blocked_either_way(maker, [guest.id for guest in guests])
    refused = [
        guest.username
        for guest in guests
        if guest.id in apart
        or not guest.is_active
        or table.game.bars(guest)
        or access.is_outsider(table.game, guest)
        or invitations.has_had_enough(table, maker, guest)
    ]
    if refused:
        advice = because(
            "players_cannot_be_reserved",
            "{names} cannot be invited. Make the table without them.",
            names=listed(refused),
        )
        raise Problem("forbidden", advice, refused=refused)
    table.game.reserved_for = [str(guest.id) for guest in guests]
    for guest in guests:
        invitations.add_invitation(table, maker, guest)


def cancel(table: Table, player: Player) -> None:
    access.require_in_charge(table, player)
    game = table.game
    if game.over:
        raise Problem("game_not_active", because("game_already_over", "This game is over already."))
    if game.status == Status.WAITING:
        tables.close(table, reason="manager" if game.manager_id else "host")
    elif table.seat_of(player):
        raise Problem(
            "forbidden",
            because("seated_cannot_cancel", "You sit in this game, so you can only resign."),
        )
    elif game.rated:
        raise Problem(
            "forbidden",
            because(
                "rated_cannot_be_cancelled", "A rated game that has started is played to its end."
            ),
        )
    else:
        table.apply(Cancel(reason="manager"))


def let_go(player: Player) -> None:
    """Stop any table from waiting for a closed account, or for those whom it invited."""

    def act(table: Table) -> None:
        if table.game.status == Status.WAITING and table.is_managed_by(player):
            return tables.close(table, reason="manager")
        for guest_id in concerned.filter(game=table.game.id).values_list("player", flat=True):
            table.release_seat(guest_id)
            table.game.invitation_changes += 1
            table.notify_players()

    concerned = Invitation.objects.filter(game__reserved_for__isnull=False) & (
        player.invitations.all() | player.invitations_sent.all()
    )
    managed = Game.objects.filter(manager=player, status=Status.WAITING)
    for game_id in {
        *managed.values_list("id", flat=True),
        *concerned.values_list("game", flat=True),
    }:
        change(game_id, act)
