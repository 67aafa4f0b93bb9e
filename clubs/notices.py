"""The notices about joining and leaving a club."""

from abc import abstractmethod
from collections.abc import Collection
from datetime import timedelta
from typing import Annotated, NotRequired, TypedDict
from uuid import UUID

from clubs.models import Admission, Club
from clubs.selectors import access
from games.notices.wording import named
from languages.messages import Message, because
from liarsdice_server import timekeeping
from liarsdice_server.network import own_address
from notices import outbox
from notices.kinds import ExternalId, NoticeKind, Words
from notices.models import Delivery
from players import links
from players.models import Player


class ClubNews(TypedDict):
    club_id: UUID
    player_id: Annotated[UUID, "Whom it is for."]
    external_id: NotRequired[ExternalId]


class ClubRequestNews(ClubNews):
    applicant_id: Annotated[UUID, "Who asks."]


class ClubNotice(NoticeKind):
    channels = tuple(Delivery.Channel.values)
    shape: type = ClubNews
    switch = "invitations"
    # Nobody is told the same again within this time, so that asking and undoing cannot pester.
    gap = timedelta()

    @abstractmethod
    def title(self, row: Delivery, club: Club) -> Message: ...

    def send(self, club: Club, players: Collection[Player], **data: str) -> None:
        about = {"club_id": str(club.id), **data}
        same = Delivery.objects.filter(
            player__in=players,
            kind=self.name,
            created_at__gt=timekeeping.now() - self.gap,
            **{f"data__{name}": value for name, value in about.items()},
        )
        told = set(same.exclude(status=Delivery.Status.DROPPED).values_list("player", flat=True))
        untold = (player for player in players if player.id not in told)
        outbox.send_each(self, [(p, {**about, "player_id": str(p.id)}) for p in untold])

    def words(self, row: Delivery) -> Words:
        club = Club.objects.get(id=row.data["club_id"])
        return Words(
            title=self.title(row, club),
            link=f"{own_address.url()}/#/clubs/{club.id}",
            unsubscribe=links.UNSUBSCRIBE.url_for(row.player),
        )

    def topic(self, row: Delivery) -> str:
        return f"club:{row.data['club_id']}"


def _stands(row: Delivery, player_id: UUID, status: str) -> bool:
    own = Admission.objects.filter(club=row.data["club_id"], player=player_id)
    return own.filter(status=status).exists()


class Invited(ClubNotice):
    name = "club_invitation"
    summary = "You are invited to a club"
    gap = timedelta(days=1)

    def title(self, row: Delivery, club: Club) -> Message:
        return because("notice_club_invitation", "You are invited to join {club}", club=club.title)

    def stale(self, row: Delivery) -> str | None:
        still_open = _stands(row, row.player_id, Admission.Status.INVITED)
        return None if still_open else "The invitation is no longer open"


class Requested(ClubNotice):
    name = "club_request"
    summary = "Somebody asks to join a club that you run"
    shape = ClubRequestNews
    gap = timedelta(days=1)

    def title(self, row: Delivery, club: Club) -> Message:
        # An unused guest may have been pruned since.
        applicant = Player.objects.filter(id=row.data["applicant_id"]).first()
        title = because("notice_club_request", "{name} asks to join {club}")
        return title(name=named(applicant) if applicant else "?", club=club.title)

    def stale(self, row: Delivery) -> str | None:
        if not access.may_organise(row.data["club_id"], row.player):
            return "The player no longer runs the club"
        waiting = _stands(row, row.data["applicant_id"], Admission.Status.REQUESTED)
        return None if waiting else "The request has been answered"


class Admitted(ClubNotice):
    name = "club_admitted"
    summary = "Your request to join a club was approved"

    def title(self, row: Delivery, club: Club) -> Message:
        return because("notice_club_admitted", "You are now a member of {club}", club=club.title)

    def stale(self, row: Delivery) -> str | None:
        return None if access.is_member(row.data["club_id"], row.player) else "The player has left"


class Removed(ClubNotice):
    name = "club_removed"
    summary = "You were removed from a club"

    def title(self, row: Delivery, club: Club) -> Message:
        return because(
            "notice_club_removed", "You are no longer a member of {club}", club=club.title
        )

    def stale(self, row: Delivery) -> str | None:
        return "The player is back" if access.is_member(row.data["club_id"], row.player) else None


INVITED, REQUESTED, ADMITTED, REMOVED = Invited(), Requested(), Admitted(), Removed()
KINDS = (INVITED, REQUESTED, ADMITTED, REMOVED)
