"""The shape of a refusal, and of a reason with its values."""

from typing import Annotated, Any, NotRequired, TypedDict

from liarsdice_server.problems import CODES


class Reason(TypedDict):
    """What a sentence says, for a client that words it itself. `GET /reasons` lists them all."""

    reason: Annotated[str, "Stable, and finer than a problem's `code`. More may come."]
    values: Annotated[dict[str, Any], "What fills the sentence's places."]


class Problem(Reason):
    """An RFC 9457 problem. A refused request has changed nothing."""

    status: int
    title: str
    detail: Annotated[str, "What went wrong and what to do, for a person to read."]
    code: Annotated[str, f"Stable, for programs: `{'`, `'.join(CODES)}`. More may come."]
    errors: NotRequired[Annotated[dict[str, list[str]], "Messages for each field at fault."]]
    error_reasons: NotRequired[
        Annotated[dict[str, list[Reason]], "The reason for each message in `errors`, in order."]
    ]
    removed: NotRequired[Annotated[bool, "You were removed from this table."]]
    held: NotRequired[Annotated[bool, "The table's free seats are held for others."]]
    unknown: NotRequired[Annotated[list[str], "The names in `reserve` that nobody has."]]
    refused: NotRequired[Annotated[list[str], "Those in `reserve` who cannot be invited."]]
    legal: NotRequired[
        Annotated[dict[str, Any], "With `illegal_move`: the legal moves, as in `you.legal`."]
    ]
