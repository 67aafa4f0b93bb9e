"""Entering a tournament, and each way of leaving it.

The functions that take a tournament need its lock, so they are run by `organising.change`.
"""

import hmac
from itertools import count
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from games.models import Visibility
from games.services import bots
from languages.messages import because
from liarsdice_server import limits, timekeeping
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem
from players.models import Kind, Player
from tournaments import news, notices
from tournaments.models import (
    LIVE,
    MAX_PLAYERS,
    PUT_OUT,
    RANKED,
    STILL_IN,
    UNANSWERED,
    Entrant,
    Invitation,
    Phase,
    Tournament,
    Withdrawal,
)
from tournaments.selectors import access
from tournaments.services import co_organisers, editing, ending
from tournaments.services.organising import change

# Those who have left count too, since the standings keep them.
MOST_ENTRIES = 2 * MAX_PLAYERS


def join(tournament: Tournament, player: Player, invite_code: str = "") -> None:
    access.require_visible(tournament, player, invite_code)
    entry = player.entries.filter(tournament=tournament).first()
    if entry and not entry.withdrawn_because:
        return
    # Locked, so that it cannot declare itself a program while it enters.
    [entering] = Player.objects.lock(player.id)
    if refusal := access.refusal_to_enter(tournament, entering, entry):
        raise refusal
    limits.spend(("seating", f"{player.id}:{tournament.id}"))
    if entry:
        entry.withdrawn_because, entry.first_round = "", tournament.round_drawn + 1
        entry.save(update_fields=["withdrawn_because", "first_round"])
    else:
        _enter(tournament, player)
    invitation = player.tournament_invitations.filter(tournament=tournament)
    invitation.update(declined=False, closed=Invitation.Closed.USED)
    _announce(tournament, player)


def add_bot(tournament: Tournament, player: Player, level: str) -> None:
    def bots_at_work() -> int:
        [organiser] = Player.objects.lock(tournament.organiser_id)
        own = Entrant.objects.filter(tournament__organiser=organiser, tournament__status__in=LIVE)
        return own.filter(player__kind=Kind.BOT).count()

    access.require_organiser(tournament, player)
    if refusal := access.refusal_of_entries(tournament):
        raise refusal
    limits.require_quota("tournament_bots", bots_at_work)
    entered = tournament.entrants.filter(player__bot_level=level)
    bot = bots.first_not_among(level, set(entered.values_list("player__username", flat=True)))
    _enter(tournament, bot)
    _announce(tournament, bot)


def _enter(tournament: Tournament, player: Player) -> None:
    taken = set(tournament.entrants.values_list("number", flat=True))
    if len(taken) >= MOST_ENTRIES:
        raise Problem(
            "tournament_full",
            because(
                "tournament_entries_used_up", "Too many have come and gone for it to take more."
            ),
        )
    # From the seed, so that leaving and coming back draws the same lot.
    lot = hmac.digest(tournament.seed.encode(), player.id.bytes, "sha256")
    tournament.entrants.create(
        player=player,
        number=next(number for number in count() if number not in taken),
        lot=int.from_bytes(lot[:4]) >> 1,
        first_round=tournament.round_drawn + 1,
        created_at=timekeeping.now(),
    )


def withdraw(tournament: Tournament, player: Player) -> None:
    """Withdraw the player from the tournament, or decline their invitation to it."""
    access.require_visible(tournament, player)
    access.require_unfinished(tournament)
    entry = player.entries.filter(tournament=tournament).first()
    invited = player.tournament_invitations.filter(tournament=tournament, closed="")
    if not (invited.update(declined=True) or entry):
        raise Problem(
            "not_a_player", because("not_entered", "You have not entered this tournament.")
        )
    if entry:
        _take_out(tournament, entry, Withdrawal.WITHDREW)


def remove(tournament: Tournament, player: Player, entrant_id: UUID) -> None:
    access.require_organiser(tournament, player)
    access.require_unfinished(tournament)
    entry = tournament.entrants.filter(player=entrant_id).first()
    if entry is None:
        raise Problem(
            "not_found", because("no_such_entrant", "That player has not entered this tournament.")
        )
    own = entry.player_id == player.id
    if not own and entry.withdrawn_because != Withdrawal.REMOVED and _was_drawn(tournament, entry):
        access.require_impartial(tournament, player)
        entry.removed_by = player.id
        entry.save(update_fields=["removed_by"])
    waiting = tournament.invitations.filter(UNANSWERED, player=entrant_id)
    waiting.update(closed=Invitation.Closed.WITHDRAWN)
    why = Withdrawal.WITHDREW if own else Withdrawal.REMOVED
    _take_out(tournament, entry, why)


def _was_drawn(tournament: Tournament, entry: Entrant) -> bool:
    in_draw = not entry.withdrawn_because and entry.first_round <= tournament.round_drawn
    return in_draw or entry.last_round > 0


def leave_club(player: Player, club_id: UUID) -> None:
    """Take someone who is no longer a member out of its tournaments, unless they have begun one."""

    def act(tournament: Tournament) -> None:
        for entry in player.entries.filter(tournament=tournament):
            if not _was_drawn(tournament, entry):
                _take_out(tournament, entry, Withdrawal.WITHDREW)

    # All are locked, so an entry that is under way is either seen here or refused.
    live = Tournament.objects.filter(club_id=club_id, status__in=LIVE)
    for tournament_id in live.order_by("id").values_list("id", flat=True):
        change(tournament_id, act)
    player.tournament_invitations.filter(tournament__club_id=club_id).delete()
    player.co_organising.filter(tournament__club_id=club_id).delete()
    wakeups.publish(wakeups.access_topic(player.id))


def put_out(*, player: Player, because: Withdrawal) -> None:
    """Put a player out of every tournament that is not over. It is safe to repeat."""
    _put_out_of(player.entries.filter(tournament__status__in=LIVE), because)


def put_out_suspended(player: Player) -> None:
    """Put a suspended player out of started tournaments. They may be back before others start."""
    live = player.entries.filter(tournament__status__in=LIVE)
    _put_out_of(live.exclude(tournament__phase=Phase.ENTERING), Withdrawal.SUSPENDED)


def _put_out_of(entries: QuerySet[Entrant], because: Withdrawal) -> None:
    def act(tournament: Tournament) -> None:
        for entry in entries.filter(tournament=tournament):
            _take_out(tournament, entry, because)

    for tournament_id in entries.order_by("tournament").values_list("tournament", flat=True):
        change(tournament_id, act)
        transaction.on_commit(news.hurry_sweep)


def _take_out(tournament: Tournament, entry: Entrant, because: Withdrawal) -> None:
    """Mark an entrant as withdrawn. The sweep then takes them from their table."""
    was, removed = entry.withdrawn_because, because == Withdrawal.REMOVED
    # A removal replaces any other reason, since it also keeps them from entering again.
    if was == because or (was in PUT_OUT and not removed):
        return
    if because in PUT_OUT:
        notices.WITHDRAWN.send(tournament, [(entry.player, {"because": because.value})])
    entry.withdrawn_because = because
    # The row is what keeps out someone who was removed, and keeps a private one open to a leaver.
    by_code = tournament.visibility == Visibility.PRIVATE and not tournament.club_id
    kept = removed or (by_code and because == Withdrawal.WITHDREW)
    if tournament.phase == Phase.ENTERING and not (kept and entry.player.kind != Kind.BOT):
        entry.delete()
    else:
        entry.save(update_fields=["withdrawn_because"])
    if tournament.phase == Phase.PLAYING:
        tournament.wake_at = timekeeping.now()
        tournament.save(update_fields=["wake_at"])
    _announce(tournament, entry.player)


def _announce(tournament: Tournament, player: Player) -> None:
    news.send_event(tournament, "entrants", entrants=tournament.entrants.filter(RANKED).count())
    wakeups.publish(wakeups.access_topic(player.id))


def prepare_for_program(player: Player) -> None:
    barring = {"tournament__status__in": LIVE, "tournament__allow_programs": False}
    if entry := player.entries.filter(STILL_IN, **barring).first():
        raise Problem(
            "forbidden",
            because(
                "in_tournament_barring_programs",
                "You are in tournament {tournament_id}, which bars programs. Withdraw first.",
                tournament_id=str(entry.tournament_id),
            ),
        )
    player.tournament_invitations.filter(UNANSWERED, **barring).update(declined=True)


def erase(player: Player) -> None:
    """Take a closed account out of tournaments. Its results stay for others' tie-breaks."""

    def disown(tournament: Tournament) -> None:
        if not tournament.over and co_organisers.hand_over(tournament):
            return
        editing.erase_words(tournament)
        # Once it has started, it needs nobody to run it.
        if tournament.phase == Phase.ENTERING:
            ending.cancel(tournament, because="organiser")

    player.tournament_invitations.all().delete()
    player.co_organising.all().delete()
    player.tournament_reports.all().delete()
    # Someone who has been knocked out has finished, and keeps their place.
    unfinished = player.entries.filter(tournament__status__in=LIVE, eliminated=False)
    _put_out_of(unfinished, Withdrawal.CLOSED)
    player.entries.filter(last_round=0, tournament__round=0, tournament__phase=Phase.OVER).delete()
    for organised in player.tournaments_organised.filter(club_id=None):
        change(organised.id, disown)
