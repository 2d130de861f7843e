// Selects films, and returns a page of them or of one of their properties. `unknown` counts the films that might
// fit, but lack a fact that a condition needs. If more than `most_sorted` fit, it only counts them.
// One map carries every value: each new mix of null parameters would otherwise be planned again.
:param q => {start: 'people', people: ['Tom Hanks'], conditions: [{on: 'year', value: [1990, 9999], wanted: true}],
  except: [], sort: 'fame', sign: -1, show: 'movies', skip: 0, limit: 10, most_sorted: null};
CALL () {
  // include parts/start
}
WITH m, all(condition IN $q.conditions WHERE
  // include parts/meets
) AS fits
WITH collect(CASE WHEN fits THEN m END) AS films, count(*) - count(fits) AS unknown
CALL (films) {
  UNWIND CASE WHEN size(films) > $q.most_sorted THEN [] ELSE films END AS m
  WITH m, CASE $q.sort WHEN 'releaseYear' THEN toString(m.released) END AS day
  ORDER BY CASE $q.sort WHEN 'oscarsWon' THEN size(m.oscarsWon) ELSE m[$q.sort] END * $q.sign,
           CASE $q.sign WHEN 1 THEN day END, coalesce(day, '') DESC, m.fame DESC, m.id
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
         , oscars: CASE $q.start WHEN 'oscars' THEN m.oscarDetails END, wins: coalesce(size(m.oscarsWon), 0)
       }] AS films
