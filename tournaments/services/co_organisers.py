"""Those whom an organiser names to help. Each function needs the tournament's lock."""

from uuid import UUID

from games.selectors.stopped import stopped
from languages.messages import because, because_n
from liarsdice_server import limits, timekeeping
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem
from players.models import Player
from players.services import blocks
from tournaments import clubs, news
from tournaments.models import MAX_CO_ORGANISERS, Tournament
from tournaments.selectors import access


def name(tournament: Tournament, player: Player, username: str) -> None:
    access.require_lead(tournament, player)
    access.require_unfinished(tournament)
    helper = blocks.other_player(player=player, username=username)
    if access.runs(tournament, helper):
        return
    if tournament.club_id and not clubs.is_member(tournament.club_id, helper):
        outsider = because("co_organiser_not_member", "Name a member of the club.")
        raise Problem("forbidden", outsider)
    if not helper.is_active or blocks.blocked_either_way(player, [helper.id]):
        cannot = because("cannot_be_co_organiser", "That player cannot be a co-organiser.")
        raise Problem("forbidden", cannot)
    if tournament.co_organisers.count() >= MAX_CO_ORGANISERS:
        most = because_n(
            "quota_of_co_organisers",
            "A tournament can have {count} co-organiser. Remove one first.",
            "A tournament can have {count} co-organisers. Remove one first.",
        )
        raise Problem("quota_reached", most(count=MAX_CO_ORGANISERS))
    limits.spend(("tournament_invitation", player.id))
    tournament.co_organisers.create(player=helper, created_at=timekeeping.now())
    news.wake_players([helper.id])
    news.changed(tournament)


def remove(tournament: Tournament, player: Player, helper_id: UUID) -> None:
    """Remove a co-organiser, or step down as one."""
    if helper_id == player.id:
        access.require_organiser(tournament, player)
    else:
        access.require_lead(tournament, player)
    if not tournament.co_organisers.filter(player=helper_id).delete()[0]:
        none = because("no_such_co_organiser", "That player was not named as a co-organiser.")
        raise Problem("not_found", none)
    wakeups.publish(wakeups.access_topic(helper_id))
    news.wake_players([helper_id])
    news.changed(tournament)


def hand_over(tournament: Tournament) -> bool:
    """Make the longest-serving co-organiser its organiser. Return False if none can take over."""
    heir = tournament.co_organisers.filter(~stopped("player")).order_by("id").first()
    if heir is None:
        return False
    tournament.organiser = heir.player
    tournament.save(update_fields=["organiser"])
    heir.delete()
    news.changed(tournament)
    return True
