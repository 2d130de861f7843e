// All that we hold on some films.
:param ids => ['1387'];
UNWIND $ids AS id
MATCH (m:Movie {id: id})
RETURN m {.id, title: m.shownTitle, year: m.releaseYear, genres: m.genreNames, rating: m.imdbRating,
          actors: m.actorNames, directors: m.directorNames, .summary, link: m.summaryLink} AS film
