// The best-liked films that fit. It walks an index in order, and stops when it has enough.
:param q => {actors: [], directors: [], genres: ['Comedy'], not_genres: [], year_from: null, year_to: null,
  min_rating: null, without: ['608'], limit: 40};
MATCH (m:Movie)
USING INDEX m:Movie(appeal)
WHERE m.appeal >= 0
  AND ($q.year_from IS NULL OR m.releaseYear >= $q.year_from)
  AND ($q.year_to IS NULL OR m.releaseYear <= $q.year_to)
  AND ($q.min_rating IS NULL OR m.imdbRating >= $q.min_rating)
  AND all(name IN $q.genres WHERE name IN m.genreNames)
  AND none(name IN $q.not_genres WHERE name IN m.genreNames)
  AND all(name IN $q.actors WHERE name IN m.actorNames)
  AND all(name IN $q.directors WHERE name IN m.directorNames)
  AND NOT m.id IN $q.without
WITH m ORDER BY m.appeal DESC LIMIT $q.limit
RETURN m {.id, title: m.shownTitle, year: m.releaseYear, genres: m.genreNames, rating: m.imdbRating,
          actors: m.actorNames, directors: m.directorNames} AS film
