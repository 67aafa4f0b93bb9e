"""Inviting a list of players by name, without letting an organiser pester them."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import F, Sum

from games.services.invitations import PESTERING, PESTERING_SPAN
from languages.messages import because, because_n
from liarsdice_server import limits, timekeeping
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem
from players.models import Player
from players.services import blocks
from tournaments import clubs, news, notices
from tournaments.models import MAX_PLAYERS, UNANSWERED, Invitation, Tournament
from tournaments.selectors import access
from tournaments.selectors.shapes import InvitationsSent

MOST_INVITATIONS = 2 * MAX_PLAYERS


@transaction.atomic
def invite(*, tournament_id: UUID, player: Player, usernames: Sequence[str]) -> InvitationsSent:
    """Invite players by name. It is safe to repeat, since an open invitation is not sent again."""
    sent = InvitationsSent(invited=[], already=[], unknown=[], refused=[])
    tournament = access.lock(tournament_id)
    access.require_organiser(tournament, player)
    if not tournament.takes_entries:
        raise Problem(
            "tournament_not_open",
            because("tournament_takes_no_invitations", "This tournament takes no more players."),
        )
    named = Player.objects.all_named(usernames)
    asked = {each.player_id: each for each in tournament.invitations.all()}
    entered = tournament.entrants.filter(withdrawn_because="").values_list("player", flat=True)
    known = {player.id, *entered, *(id for id, i in asked.items() if not (i.declined or i.closed))}
    ids = [guest.id for guest in named.values()]
    unwilling = {id for id, invitation in asked.items() if invitation.declined}
    for host in {player, tournament.organiser}:
        unwilling |= blocks.blocked_either_way(host, ids)
    guests = []
    for name in usernames:
        guest = named.get(name)
        if guest is None:
            sent["unknown"].append(name)
        elif guest.id in known:
            sent["already"].append(guest.username)
        elif guest.id in unwilling or not _may_enter(tournament, guest):
            sent["refused"].append(guest.username)
        else:
            sent["invited"].append(guest.username)
            guests.append(guest)
    if len({*asked, *(guest.id for guest in guests)}) > MOST_INVITATIONS:
        most = because_n(
            "quota_of_tournament_invitations",
            "A tournament can send {count} invitation. Share its link instead.",
            "A tournament can send {count} invitations. Share its link instead.",
        )
        raise Problem("quota_reached", most(count=MOST_INVITATIONS))
    if guests:
        limits.spend(("tournament_invitation", player.id), requests=len(guests))
        _send(tournament, guests)
    return sent


def _may_enter(tournament: Tournament, guest: Player) -> bool:
    outsider = tournament.club_id and not clubs.is_member(tournament.club_id, guest)
    return guest.is_active and not (outsider or tournament.bars(guest))


def _send(tournament: Tournament, guests: Sequence[Player]) -> None:
    now = timekeeping.now()
    recent = Invitation.objects.filter(
        tournament__organiser=tournament.organiser_id, created_at__gt=now - PESTERING_SPAN
    )
    counted = recent.values("player").annotate(times=Sum("times_sent"))
    had_enough = set(counted.filter(times__gte=PESTERING).values_list("player", flat=True))
    again = tournament.invitations.filter(player__in=guests)
    again.update(closed="", created_at=now, times_sent=F("times_sent") + 1)
    first = (Invitation(tournament=tournament, player=guest, created_at=now) for guest in guests)
    Invitation.objects.bulk_create(first, ignore_conflicts=True)
    notices.INVITED.send(tournament, [(g, {}) for g in guests if g.id not in had_enough])


def withdraw(tournament: Tournament, player: Player, guest_id: UUID) -> None:
    """Take back an invitation. Run this by `organising.change`."""
    access.require_organiser(tournament, player)
    waiting = tournament.invitations.filter(UNANSWERED, player=guest_id)
    if not waiting.update(closed=Invitation.Closed.WITHDRAWN):
        none = because("no_open_tournament_invitation", "That player has no open invitation.")
        raise Problem("not_found", none)
    wakeups.publish(wakeups.access_topic(guest_id))
    news.wake_players([guest_id])
    news.changed(tournament)
