"""What becomes of a player's tickets, invitations and seats when it declares itself a program."""

from contextlib import suppress

from django.db.models import Q

from games.models import Invitation, Status, Ticket
from games.selectors.listings import live_seats
from games.services import invitations
from languages.messages import because
from liarsdice_server.problems import Problem
from players.models import Player


def prepare_for_program(player: Player) -> None:
    # First, so that a match being made for one of them is either seen below or not made.
    player.tickets.filter(status=Ticket.Status.WAITING).update(automated=True)
    for_people = Q(game__allow_programs=False) | Q(game__rated=True)
    if seat := live_seats(player).filter(for_people, dice_count__gt=0).first():
        raise Problem(
            "forbidden",
            because(
                "seated_where_programs_are_barred",
                "You sit in game {game_id}, which is rated or bars programs. Finish it,"
                " leave it or resign first.",
                game_id=str(seat.game_id),
            ),
        )
    barred = player.invitations.filter(
        status=Invitation.Status.OPEN, game__status=Status.WAITING, game__allow_programs=False
    )
    for game_id in barred.order_by("game").values_list("game", flat=True):
        # It may have been withdrawn a moment ago.
        with suppress(Problem):
            invitations.decline(game_id=game_id, player=player)
