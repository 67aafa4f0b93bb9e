"""What a player's own stream says of their tournaments."""

from django.db.models import Exists, Expression, OuterRef, Q, Subquery

from liarsdice_server.db.prepared import JsonRows
from tournaments.models import UNANSWERED, CoOrganiser, Entrant, Invitation, Tournament


def parts_played(player: Expression, since: Expression) -> JsonRows:
    """Return a subquery with a row for each of the player's live or just-ended tournaments.

    Its columns are the id, the status, `withdrawn_because`, `eliminated` and `invited`.
    """
    entries = Entrant.objects.filter(player=player)
    invitations = Invitation.objects.filter(UNANSWERED, player=player)
    organised = Tournament.objects.filter(organiser=player).values("id")
    helping = CoOrganiser.objects.filter(player=player).values("tournament")
    ids = organised.union(helping, entries.values("tournament"), invitations.values("tournament"))
    entry = entries.filter(tournament=OuterRef("id"))
    tournaments = Tournament.objects.filter(Q(ended_at=None) | Q(ended_at__gt=since), id__in=ids)
    return JsonRows(
        tournaments.annotate(
            withdrawn_because=Subquery(entry.values("withdrawn_because")),
            eliminated=Exists(entry.filter(eliminated=True)),
            invited=Exists(invitations.filter(tournament=OuterRef("id"), tournament__ended_at=None))
            & ~Exists(entry.filter(withdrawn_because="")),
        ),
        *("id", "status", "withdrawn_because", "eliminated", "invited"),
    )
