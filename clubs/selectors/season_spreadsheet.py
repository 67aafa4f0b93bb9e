"""The season table as a file that a spreadsheet opens as it is."""

import csv
import io

from clubs.models import Season
from clubs.selectors import seasons
from clubs.selectors.season_table import COUNTING, Table
from tournaments.selectors.spreadsheet import NOT_TEXT


def table_csv(season: Season) -> bytes:
    """Write the table, with the byte-order mark that Excel needs to read accents.

    Dropped evenings are named in a column of their own, so that every score stays a number.
    """
    table = Table(season)
    played = [each for each in seasons.evenings_of(season) if each.status in COUNTING]
    headings = [f"#{each.number} {each.day}" for each in played]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["rank", "player", "player_id", "points", "played", "dropped", *headings])
    for row in table.rows(table.ranking):
        name, results = row["player"]["username"], row["results"]
        points = {result["number"]: result["points"] for result in results}
        writer.writerow(
            [
                row["rank"],
                f"'{name}" if NOT_TEXT.fullmatch(name) else name,
                row["player"]["id"],
                row["points"],
                len(results),
                " ".join(f"#{result['number']}" for result in results if result["dropped"]),
                *(points.get(each.number) for each in played),
            ]
        )
    return text.getvalue().encode("utf-8-sig")
