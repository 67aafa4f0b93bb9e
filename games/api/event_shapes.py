"""The log's events as a tagged union, for the OpenAPI document."""

from games.engine import events
from games.selectors.shapes import LogEntry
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


def event_schema() -> shapes.Schema:
    """Return the union. Its last member is any event, so a client survives a new type."""
    any_event = shapes.schema_of(LogEntry)
    base = shapes.components["LogEntry"]
    members = [
        shapes.register(
            f"{tag.title().replace('_', '')}Event",
            {
                "type": "object",
                "properties": base["properties"]
                | {"type": {"type": "string", "enum": [tag]}, "data": shapes.schema_of(data)},
                "required": base["required"],
            },
        )
        for tag, data in DATA.items()
    ]
    return {"anyOf": [*members, any_event]}


GAME_EVENT = shapes.Named("GameEvent", event_schema)
