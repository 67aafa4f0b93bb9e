"""Who may see a game, and who may act in it."""

import hmac
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from games import store
from games.models import Event, Game, Invitation, Origin, Seat, Visibility
from games.store import Table
from languages.messages import because
from liarsdice_server.hooks import Hook
from liarsdice_server.problems import Problem
from players.models import Block, Kind, Player

REMOVED = because(
    "removed_from_table", "You were removed from this table. Only its host can invite you back."
)
NO_PROGRAMS = because("table_bars_programs", "This table is for people only. Find or make another.")
MEMBERS_ONLY = because("table_for_members", "This table is for its club's members only.")

# Says whether a player may watch a private game for a reason that another app knows.
may_watch: Hook[[Game, Player], bool] = Hook()
# Returns the ids of all the games that `may_watch` allows a player.
games_watched: Hook[[Player], QuerySet[Any]] = Hook()
# Says whether a player is a member of the club with this id.
is_in_club: Hook[[UUID, Player], bool] = Hook()


def no_such_game() -> Problem:
    """Return the refusal, which is the same for a private game as for one that does not exist."""
    return Problem(
        "not_found",
        because("no_such_game", "There is no such game. If it is private, give its invite_code."),
    )


def find(game_id: UUID) -> Table:
    table = store.load(game_id)
    if table is None:
        raise no_such_game()
    return table


def table_for_repeat(game_id: UUID, player_id: UUID) -> Table:
    """Return the game for a repeated request.

    Someone who has left a private table may see it again only as they left it.
    """
    table = find(game_id)
    version = table.game.version
    log = Event.objects.filter(game=game_id, seq__range=(version - 1, version))
    last = log.exclude(type="game_cancelled").order_by("seq").last()
    own_leaving = {"player_id": str(player_id), "removed": False}.items()
    if not (last and last.type == "player_left" and own_leaving <= last.data.items()):
        require_visible(table, Player.objects.get(id=player_id))
    return table


def require_visible(table: Table, viewer: Player | None, invite_code: str = "") -> None:
    game = table.game
    if game.visibility == Visibility.PUBLIC or is_member(table, viewer):
        return
    if viewer and any(may_watch.call_all(game, viewer)):
        return
    has_code = hmac.compare_digest(invite_code.strip().lower().encode(), game.invite_code.encode())
    if is_outsider(game, viewer):
        raise Problem("forbidden", MEMBERS_ONLY) if has_code else no_such_game()
    # A rematch's seats are meant for its players, so the rest of a club see it only once it starts.
    if has_code or (game.club_id and (game.origin == Origin.HOST or game.started_at)):
        return
    if viewer and viewer.invitations.filter(game=game.id, status=Invitation.Status.OPEN).exists():
        return
    if viewer and was_removed(table, viewer):
        raise Problem("not_found", REMOVED, removed=True)
    raise no_such_game()


def private_games_seen_by(viewer: Player) -> list[QuerySet[Any]]:
    """Return queries for the ids of the private games that this viewer needs no code to see."""
    return [
        viewer.seats.values("game"),
        viewer.managed_games.values("id"),
        viewer.invitations.filter(status=Invitation.Status.OPEN).values("game"),
        *games_watched.call_all(viewer),
    ]


def is_member(table: Table, player: Player | None) -> bool:
    """Say whether the player sits at the table or manages it."""
    return bool(table.seat_of(player)) or table.is_managed_by(player)


def sees_for_good(table: Table, viewer: Player | None) -> bool:
    """Say whether nothing that can still happen at the table would hide it from this viewer."""
    game = table.game
    return game.visibility == Visibility.PUBLIC or bool(
        game.started_at and is_member(table, viewer)
    )


def is_outsider(game: Game, player: Player | None) -> bool:
    """Say whether the table is a club's, and the player is neither its member nor a bot."""
    if game.club_id is None:
        return False
    return player is None or not (player.kind == Kind.BOT or is_in_club(game.club_id, player))


def require_in_club(game: Game, player: Player) -> None:
    if is_outsider(game, player):
        raise Problem("forbidden", MEMBERS_ONLY)


def was_removed(table: Table, player: Player) -> bool:
    return player.removals.filter(game=table.game.id).exists()


def has_block_with_table(table: Table, player: Player) -> bool:
    members = [seat.player_id for seat in table.seats]
    if table.game.manager_id:
        members.append(table.game.manager_id)
    return Block.objects.between(player.id, members).exists()


def refusal_to_seat(table: Table, player: Player) -> Problem | None:
    """Return the reason why this player may not take a free seat, or None if they may."""
    if was_removed(table, player):
        return Problem("forbidden", REMOVED, removed=True)
    if is_outsider(table.game, player):
        return Problem("forbidden", MEMBERS_ONLY)
    if table.game.bars(player):
        return Problem("forbidden", NO_PROGRAMS)
    if has_block_with_table(table, player):
        return Problem(
            "forbidden",
            because("cannot_join_table", "You cannot join this table. Find or make another."),
        )
    game = table.game
    all_held = game.held_seats and len(table.seats) + game.held_seats >= game.max_seats
    if all_held and not game.holds_seat_for(player.id):
        held = because(
            "seats_held",
            "Every free seat is held for someone, until they decline or it is withdrawn.",
        )
        return Problem("forbidden", held, held=True)
    return None


def require_seat(table: Table, player: Player) -> Seat:
    seat = table.seat_of(player)
    if seat is None:
        require_visible(table, player)
        raise Problem(
            "not_a_player", because("not_seated", "Only players seated at this table can do that.")
        )
    return seat


def require_member(table: Table, player: Player) -> None:
    if not table.is_managed_by(player):
        require_seat(table, player)


def require_in_charge(table: Table, player: Player) -> None:
    require_member(table, player)
    if table.is_run_by(player):
        return
    if table.game.host is None:
        raise Problem(
            "not_host",
            because("not_table_manager", "Only whoever arranged this table can do that."),
        )
    raise Problem(
        "not_host",
        because(
            "not_table_host", "Only the host, in seat {seat}, can do that.", seat=table.game.host
        ),
    )
