"""The standings as a file that a spreadsheet opens as it is."""

import csv
import io
import re
from collections.abc import Iterable

from tournaments.selectors.shapes import StandingsRow

COLUMNS = ("rank", "player", "points", "opponents_points", "wins", "withdrawn", "withdrawn_because")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet would read as a formula, a number, a date or a truth value.
NOT_TEXT = re.compile(rf"[\W\d].*|true|false|{_MONTH}[-.]?\d[-.\d]*", re.IGNORECASE)


def standings_csv(rows: Iterable[StandingsRow]) -> bytes:
    """Write the standings as CSV, with the byte-order mark that Excel needs to read accents."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for row in rows:
        name = row["player"]["username"]
        shown = f"'{name}" if NOT_TEXT.fullmatch(name) else name
        writer.writerow({**row, "player": shown, "withdrawn": str(row["withdrawn"]).lower()})
    return text.getvalue().encode("utf-8-sig")
