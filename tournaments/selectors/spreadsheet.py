"""The standings as a file that a spreadsheet opens as it is."""

import csv
import io
import re
from collections.abc import Container, Iterable
from uuid import UUID

from tournaments.models import Withdrawal
from tournaments.selectors.shapes import StandingsRow

COLUMNS = (
    *("rank", "player", "points", "opponents_points", "wins", "withdrawn", "withdrawn_because"),
    *("player_id", "round_reached", "played", "status"),
)
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet would read as a formula, a number, a date or a truth value.
NOT_TEXT = re.compile(rf"[\W\d].*|true|false|{_MONTH}[-.]?\d[-.\d]*", re.IGNORECASE)


def _status(row: StandingsRow, *, played: bool) -> str:
    match row["withdrawn_because"]:
        case Withdrawal.REMOVED | Withdrawal.OPERATOR:
            return "removed"
        case None | Withdrawal.NO_SHOW if not played:
            return "did_not_play"
        case None:
            return "played"
    return "withdrawn"


def standings_csv(rows: Iterable[StandingsRow], played: Container[UUID]) -> bytes:
    """Write the standings as CSV, with the byte-order mark that Excel needs to read accents."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for row in rows:
        name = row["player"]["username"]
        shown = f"'{name}" if NOT_TEXT.fullmatch(name) else name
        took_part = row["player"]["id"] in played
        writer.writerow(
            {
                **row,
                "player": shown,
                "withdrawn": str(row["withdrawn"]).lower(),
                "player_id": row["player"]["id"],
                "round_reached": row["last_round"],
                "played": str(took_part).lower(),
                "status": _status(row, played=took_part),
            }
        )
    return text.getvalue().encode("utf-8-sig")
