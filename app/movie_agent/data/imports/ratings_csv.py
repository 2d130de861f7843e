"""Writes what a user has seen as CSV."""

import csv
import io

from movie_cypher import query
from movie_tools import Context
from movie_tools.shelving.writing import BULK_SECONDS


async def export_ratings(context: Context) -> str:
    """In the columns of Letterboxd's importer, which takes half stars only."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["Title", "Year", "Rating", "imdbID", "WatchedDate", "Directors"])
    for row in await context.graph.within(BULK_SECONDS).run(query("imports/export"), viewer=context.user_id):
        stars = f"{int(row['rating'] * 2 + 0.5) / 2:g}" if row["rating"] else ""
        directors = _inert(", ".join(row["directors"]))
        writer.writerow([_inert(row["title"]), row["year"], stars, row["imdb_id"], row["seen_on"], directors])
    return f"\ufeff{text.getvalue()}"  # The mark tells Excel that this is UTF-8.


def _inert(cell: str) -> str:
    """A spreadsheet would run a cell that begins as a formula does."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
