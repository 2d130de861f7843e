"""Reads the catalogue of a database that another movie agent filled."""

from array import array

from movie_agent.data.catalogue.records import Catalogue, Listing, Rater
from movie_cypher import Failure, Graph, query
from movie_tools.genres import GENRES
from movie_tools.names import split_title


async def read_graph(graph: Graph) -> Catalogue:
    catalogue = Catalogue()
    for row in await graph.run(query("catalogue/read_films")):
        if not isinstance(row["id"], str):
            remedy = "Point NEO4J_URI at an empty database, or give every Movie a text id."
            raise Failure("foreign_data", f"The database has films without a text `id`, so it cannot be used. {remedy}")
        year = (row["released"] or "")[:4]
        genres = sorted(genre for genre in row["genres"] if genre in GENRES)
        film = Listing(row["id"], *split_title(row["title"]), int(year) if year.isdigit() else None, genres)
        film.actors, film.directors = row["actors"], row["directors"]
        catalogue.films.append(film)
    positions = {film.id: position for position, film in enumerate(catalogue.films)}
    for row in await graph.run(query("catalogue/read_raters")):
        rated = {
            positions[id]: stars for id, stars in zip(row["films"], row["ratings"], strict=True) if id in positions
        }
        catalogue.raters[row["id"]] = Rater(array("i", rated), array("f", rated.values()))
    return catalogue
