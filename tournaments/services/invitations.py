"""Inviting a list of players by name, without letting an organiser pester them."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import Count

from games.services.invitations import PESTERING, PESTERING_SPAN
from languages.messages import because, because_n
from liarsdice_server import limits, timekeeping
from liarsdice_server.problems import Problem
from players.models import Player
from players.services import blocks
from tournaments import notices
from tournaments.models import MAX_PLAYERS, Invitation, Tournament
from tournaments.selectors import access
from tournaments.selectors.shapes import InvitationsSent

MOST_INVITATIONS = 2 * MAX_PLAYERS


@transaction.atomic
def invite(*, tournament_id: UUID, player: Player, usernames: Sequence[str]) -> InvitationsSent:
    """Invite players by name. It is safe to repeat, since nobody is invited twice."""
    sent = InvitationsSent(invited=[], already=[], unknown=[], refused=[])
    tournament = access.lock(tournament_id)
    access.require_organiser(tournament, player)
    if not tournament.takes_entries:
        raise Problem(
            "tournament_not_open",
            because("tournament_takes_no_invitations", "This tournament takes no more players."),
        )
    named = Player.objects.all_named(usernames)
    declined = dict(tournament.invitations.values_list("player", "declined"))
    entered = tournament.entrants.filter(withdrawn_because="").values_list("player", flat=True)
    known = {player.id, *entered, *(id for id, no in declined.items() if not no)}
    apart = blocks.blocked_either_way(player, [guest.id for guest in named.values()])
    unwilling, guests = {*declined, *apart}, []
    for name in usernames:
        guest = named.get(name)
        if guest is None:
            sent["unknown"].append(name)
        elif guest.id in known:
            sent["already"].append(guest.username)
        elif guest.id in unwilling or not guest.is_active or tournament.bars(guest):
            sent["refused"].append(guest.username)
        else:
            sent["invited"].append(guest.username)
            guests.append(guest)
    if len(declined) + len(guests) > MOST_INVITATIONS:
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


def _send(tournament: Tournament, guests: Sequence[Player]) -> None:
    now = timekeeping.now()
    recent = Invitation.objects.filter(
        tournament__organiser=tournament.organiser_id, created_at__gt=now - PESTERING_SPAN
    )
    counted = recent.values("player").annotate(times=Count("id"))
    had_enough = set(counted.filter(times__gte=PESTERING).values_list("player", flat=True))
    Invitation.objects.bulk_create(
        Invitation(tournament=tournament, player=guest, created_at=now) for guest in guests
    )
    notices.INVITED.send(tournament, [(g, {}) for g in guests if g.id not in had_enough])
