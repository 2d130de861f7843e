// Selects films, and returns a page of them or of one of their properties. `unknown` counts the films that might
// fit, but lack a fact that a condition needs.
// One map carries every value: each new mix of null parameters would otherwise be planned again.
:param q => {start: 'people', people: ['Tom Hanks'], conditions: [{on: 'year', value: [1990, 9999], wanted: true}],
  except: [], sort: 'fame', sign: -1, show: 'movies', skip: 0, limit: 10};
// One branch for each place to start. UNWIND shuts the others; under a WHERE they would still scan.
CALL () {
  UNWIND CASE $q.start WHEN 'people' THEN $q.people ELSE [] END AS name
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
  UNWIND CASE $q.start WHEN 'list' THEN [$q.viewer] ELSE [] END AS viewer
  MATCH (r:Rating)
  USING INDEX SEEK r:Rating(viewer, listedAt)
  WHERE r.viewer = viewer AND r.listedAt IS NOT NULL AND $q.list IN r.listKeys
  WITH DISTINCT r.movieId AS id
  MATCH (m:Movie {id: id})
  RETURN m
  UNION ALL
  UNWIND CASE $q.start WHEN 'owned' THEN [true] ELSE [] END AS owned
  MATCH (m:Movie {owned: owned})
  RETURN m
  UNION ALL
  UNWIND CASE $q.start WHEN 'oscars' THEN [0] ELSE [] END AS first
  MATCH (m:Movie) WHERE m.oscarYear >= first
  RETURN m
  UNION ALL
  UNWIND CASE $q.start WHEN 'genre' THEN [$q.genre] ELSE [] END AS name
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
WITH m, all(condition IN $q.conditions WHERE
  // include parts/meets
) AS fits
WITH collect(CASE WHEN fits THEN m END) AS films, count(*) - count(fits) AS unknown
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
RETURN size(films) AS total, unknown, size(values) AS distinct, values[$q.skip..$q.skip + $q.limit] AS values,
       [m IN CASE $q.show WHEN 'movies' THEN first[$q.skip..] ELSE first[..6] END | m {
         // include parts/film
       }] AS films
