"""Blocks, which keep two players apart whichever of them asked."""

from collections.abc import Collection
from uuid import UUID

from languages.messages import because
from liarsdice_server import limits
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem, invalid
from players.models import Block, Kind, Player

YOURSELF = because("named_yourself", "Name someone other than yourself.")


def other_player(*, player: Player, username: str) -> Player:
    other = Player.objects.named(username)
    if other is None:
        raise Problem(
            "not_found",
            because("no_player_named", "No player has that username. Check the spelling."),
        )
    if other == player:
        raise invalid({"username": [YOURSELF]})
    return other


def other_player_by_id(*, player: Player, other_id: UUID) -> Player:
    other = Player.objects.filter(id=other_id).exclude(kind__in=(Kind.BOT, Kind.DELETED)).first()
    if other is None:
        raise Problem(
            "not_found", because("not_a_person", "That is a bot, a closed account, or nobody's id.")
        )
    if other == player:
        raise invalid({"player_id": [YOURSELF]})
    return other


def block(*, player: Player, other: Player) -> None:
    limits.require_quota("blocks", player.blocks.exclude(blocked=other).count)
    Block.objects.get_or_create(player=player, blocked=other)
    _wake(player.id, other.id)


def unblock(*, player: Player, blocked_id: UUID) -> None:
    if not player.blocks.filter(blocked=blocked_id).delete()[0]:
        raise Problem("not_found", because("not_blocked", "You have not blocked that player."))
    _wake(player.id, blocked_id)


def _wake(*player_ids: UUID) -> None:
    """A block closes the invitations between two players, which their streams must tell."""
    wakeups.publish(*map(wakeups.player_topic, player_ids))


def blocked_pairs(player_ids: Collection[UUID]) -> set[frozenset[UUID]]:
    blocks = Block.objects.filter(player__in=player_ids, blocked__in=player_ids)
    return set(map(frozenset, blocks.values_list("player", "blocked")))


def blocked_either_way(player: Player, others: Collection[UUID]) -> set[UUID]:
    """Return those of the others who have blocked this player or been blocked by them."""
    pairs = Block.objects.between(player.id, others).values_list("player", "blocked")
    return {id for pair in pairs for id in pair} - {player.id}
