// Selects films, and returns a page of them or of one of their properties.
// One map carries every value: each new mix of null parameters would otherwise be planned again.
:param q => {start: 'person', person: 'Tom Hanks', film: null, same: null, ids: [], actors: ['Tom Hanks'],
  directors: [], genres: [], not_genres: [], year_from: 1990, year_to: null, min_rating: null, without: [],
  except: [], sort: 'fame', sign: -1, show: 'movies', skip: 0, limit: 10};
// One branch for each place to start. UNWIND shuts the others; under a WHERE they would still scan.
CALL () {
  UNWIND CASE $q.start WHEN 'person' THEN [$q.person] ELSE [] END AS name
  MATCH (:Person {name: name})-[:ACTED_IN|DIRECTED]->(m:Movie)
  RETURN DISTINCT m
  UNION ALL
  UNWIND CASE $q.start WHEN 'film' THEN [$q.film] ELSE [] END AS id
  MATCH (:Movie {id: id})<-[a:ACTED_IN|DIRECTED]-(:Person)-[b:ACTED_IN|DIRECTED]->(m:Movie)
  WHERE type(a) = $q.same AND type(b) = $q.same
  RETURN DISTINCT m
  UNION ALL
  UNWIND CASE $q.start WHEN 'ids' THEN $q.ids ELSE [] END AS id
  MATCH (m:Movie {id: id})
  RETURN m
  UNION ALL
  UNWIND CASE $q.start WHEN 'genre' THEN [$q.genres[0]] ELSE [] END AS name
  MATCH (:Genre {name: name})<-[:IN_GENRE]-(m:Movie)
  RETURN m
  UNION ALL
  UNWIND CASE $q.start WHEN 'years' THEN [coalesce($q.year_from, 0)] ELSE [] END AS first
  MATCH (m:Movie) WHERE first <= m.releaseYear <= coalesce($q.year_to, 9999)
  RETURN m
  UNION ALL
  UNWIND CASE $q.start WHEN 'rating' THEN [$q.min_rating] ELSE [] END AS least
  MATCH (m:Movie) WHERE m.imdbRating >= least
  RETURN m
  UNION ALL
  UNWIND CASE $q.start WHEN 'all' THEN [1] ELSE [] END AS once
  MATCH (m:Movie)
  RETURN m
}
WITH m
WHERE ($q.year_from IS NULL OR m.releaseYear >= $q.year_from)
  AND ($q.year_to IS NULL OR m.releaseYear <= $q.year_to)
  AND ($q.min_rating IS NULL OR m.imdbRating >= $q.min_rating)
  AND all(name IN $q.genres WHERE name IN m.genreNames)
  AND none(name IN $q.not_genres WHERE name IN m.genreNames)
  AND all(name IN $q.actors WHERE name IN m.actorNames)
  AND all(name IN $q.directors WHERE name IN m.directorNames)
  AND (size($q.without) = 0 OR NOT m.id IN $q.without)
WITH collect(m) AS films
CALL (films) {
  UNWIND films AS m
  WITH m, CASE $q.sort WHEN 'releaseYear' THEN toString(m.released) END AS day
  ORDER BY m[$q.sort] * $q.sign, CASE $q.sign WHEN 1 THEN day END, coalesce(day, '') DESC, m.fame DESC, m.id
  LIMIT $q.skip + $q.limit
  RETURN collect(m) AS first
}
CALL (films) {
  UNWIND CASE WHEN $q.show IN ['movies', 'count'] THEN [] ELSE films END AS m
  UNWIND CASE $q.show
    WHEN 'actors' THEN m.actorNames
    WHEN 'directors' THEN m.directorNames
    WHEN 'genres' THEN m.genreNames
    ELSE [m.releaseYear]
  END AS value
  WITH value, count(*) AS times, max(m.fame) AS fame
  WHERE NOT value IN $q.except AND value IS NOT NULL
  WITH value ORDER BY times DESC, fame DESC, value
  RETURN collect(value) AS values
}
RETURN size(films) AS total, size(values) AS distinct, values[$q.skip..$q.skip + $q.limit] AS values,
       [m IN CASE $q.show WHEN 'movies' THEN first[$q.skip..] ELSE first[..6] END |
        m {.id, title: m.shownTitle, year: m.releaseYear, genres: m.genreNames, rating: m.imdbRating,
           actors: m.actorNames, directors: m.directorNames}] AS films
