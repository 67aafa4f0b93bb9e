"""The log's events as a tagged union, and a player's stream's by name, for OpenAPI."""

from typing import Any, TypedDict
from uuid import UUID

from games.engine import events
from games.selectors.pauses import Maintenance
from games.selectors.shapes import GameSummary, LogEntry
from games.selectors.social import InvitationCard, MessageCard, TicketCard
from games.services import clock, tables
from liarsdice_server.http import shapes

DATA = {
    "game_created": tables.GameCreated,
    "player_joined": tables.PlayerJoined,
    "player_left": tables.PlayerLeft,
    "entropy_set": tables.EntropySet,
    "clock_paused": clock.ClockPaused,
    "deadline_extended": clock.DeadlineExtended,
    **events.SHAPES,
}


# Stands for every type that a later release may add.
ANY_OTHER = "any_other"


def event_schema() -> shapes.Schema:
    """Return the union. Its last member takes any new type, so that a client survives one.

    TypeScript gives that member the type `any_other`. If it were any string, no `switch` could
    narrow `data`.
    """
    base = shapes.describe(LogEntry)

    def member(name: str, **fields: shapes.Schema) -> str:
        schema = {"type": "object", "properties": base["properties"] | fields}
        reference: str = shapes.register(name, schema | {"required": base["required"]})["$ref"]
        return reference

    members = {
        tag: member(
            f"{tag.title().replace('_', '')}Event",
            type={"type": "string", "enum": [tag]},
            data=shapes.schema_of(data),
        )
        for tag, data in DATA.items()
    }
    new_type = {
        "type": "string",
        "not": {"enum": list(DATA)},
        "description": "A later release's. Ignore it.",
    }
    return shapes.told_apart_by("type", members | {ANY_OTHER: member("LogEntry", type=new_type)})


GAME_EVENT = shapes.refined[LogEntry] = shapes.Named("GameEvent", event_schema)


class AboutGame(TypedDict):
    game_id: UUID


class RematchOffered(AboutGame):
    rematch_id: UUID


class TournamentChanged(TypedDict):
    tournament_id: UUID
    status: str
    withdrawn_because: str | None
    eliminated: bool
    invited: bool


class MyStreamEvents(TypedDict):
    """The data of each event of `GET /me/stream`, by its name. Ignore names that are not here."""

    game: GameSummary
    invitation: InvitationCard
    invitation_closed: AboutGame
    invitations: AboutGame
    removed: AboutGame
    match: TicketCard
    rematch: RematchOffered
    message: MessageCard
    talk_changed: AboutGame
    tournament_changed: TournamentChanged
    maintenance: Maintenance


def add_named_events(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """OpenAPI cannot tie a stream to its events, so no operation refers to their shape."""
    shapes.schema_of(MyStreamEvents)
    return result
