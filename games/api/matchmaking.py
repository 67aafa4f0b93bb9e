"""Quick match."""

from collections.abc import Mapping
from typing import Annotated, Any, TypedDict
from uuid import UUID

from pydantic import Field, model_validator
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.retries import idempotency_key_of
from games.api.seats import Entropy
from games.api.setup import ClockChoices, Preset, Seats, TurnSeconds
from games.engine.rules import CLASSIC, MIN_SEATS
from games.models import Ticket
from games.models.game import DEFAULT_TURN_SECONDS
from games.selectors import social
from games.selectors.social import TicketCard
from games.services import matchmaking
from languages.messages import because
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.inputs import FieldErrors, Input, Nothing
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import PLAY, READ
from liarsdice_server.http.waiting import WaitQuery, hold
from liarsdice_server.news import wakeups
from players.authentication import caller, credential


class NewTicket(Input):
    max_seats: Seats = MIN_SEATS
    rules: Preset = CLASSIC.preset
    turn_seconds: TurnSeconds = DEFAULT_TURN_SECONDS
    entropy: Entropy = ""
    allow_vacation: bool = Field(
        False, description="Vacations pause the game only if all its players say true."
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_other_clocks(cls, data: Any) -> Any:
        """Each further choice would split those who are waiting into smaller pools."""
        for_tables = {"clock", *ClockChoices.model_fields} - set(cls.model_fields)
        if isinstance(data, Mapping) and (asked := [name for name in data if name in for_tables]):
            advice = because(
                "clock_not_for_quick_match",
                "A quick match's clock is only `turn_seconds`: it has no bank or limit, and quiet"
                " hours apply. Make a table to choose more.",
            )
            raise FieldErrors(dict.fromkeys(asked, advice))
        return data


class Commitment(TypedDict):
    commitment: Annotated[str, "SHA-256 of the seed that your next ticket will carry."]


class NextCommitment(Endpoint):
    tag = "Opponents"

    @Operation(
        "getMatchCommitment",
        "Have the server fix a seed before it hears your entropy",
        Commitment,
        PLAY,
    )
    def post(self, request: Request, body: Nothing) -> Response:
        return Response(Commitment(commitment=matchmaking.next_commitment(player=caller(request))))


class Tickets(Endpoint):
    tag = "Opponents"

    @Operation(
        "queueForMatch",
        "Queue for a quick match",
        TicketCard,
        PLAY,
        status=201,
        example={"max_seats": 2, "rules": "classic", "turn_seconds": 86400},
        errors=("quota_reached",),
        keyed=True,
    )
    def post(self, request: Request, body: NewTicket) -> Response:
        """The ticket is cancelled when the token that asked for it is revoked."""
        pool = matchmaking.Pool(body.max_seats, body.rules, body.turn_seconds)
        token = credential(request)
        sign_in = None if token.app_id else token.id
        ticket = matchmaking.queue(
            player=caller(request),
            pool=pool,
            sign_in=sign_in,
            idempotency_key=idempotency_key_of(request, body),
            entropy=body.entropy,
            allow_vacation=body.allow_vacation,
        )
        return Response(social.ticket_card(ticket), 201)

    @Operation("listTickets", "Your waiting and matched tickets", Page[TicketCard], READ)
    def get(self, request: Request, query: PageQuery) -> Response:
        rows = social.tickets_of(caller(request))
        return Response(page(request, query, rows, social.ticket_card))


class OneTicket(Endpoint):
    tag = "Opponents"

    @Operation("getTicket", "One ticket, or wait for its match", TicketCard, READ)
    def get(self, request: Request, ticket_id: UUID, query: WaitQuery) -> Response:
        player = caller(request)
        ticket = social.ticket_card(social.ticket(player, ticket_id))
        wait = query.wait if ticket["status"] == Ticket.Status.WAITING else 0
        return hold(request, Response(ticket), wakeups.player_topic(player.id), wait)

    @Operation("cancelTicket", "Leave the queue", None, PLAY, status=204, errors=("game_not_open",))
    def delete(self, request: Request, ticket_id: UUID) -> Response:
        matchmaking.cancel(player=caller(request), ticket_id=ticket_id)
        return Response(status=204)
