// Selects films, and returns a page of them or of one of their properties. Those `left_out` do not count; those
// `passed` do, but were on earlier pages. If more than `most_sorted` fit, it only counts them.
// One map carries every value: each new mix of null parameters would otherwise be planned again.
:param q => {start: 'people', people: ['Tom Hanks'], left_out: [], passed: [], seen_last: 'default', except: [],
  sort: 'fame', sign: -1, show: 'movies', skip: 0, limit: 10, most_sorted: null,
  conditions: [{test: 'has one of', of: 'genreNames', value: ['Comedy'], wanted: true, if_unknown: false}]};
CALL () {
  // include parts/start
}
WITH m
WHERE NOT m.id IN $q.left_out AND all(condition IN $q.conditions WHERE
  // include parts/meets
)
WITH collect(m) AS films
CALL (films) {
  UNWIND CASE WHEN size(films) > $q.most_sorted THEN [] ELSE films END AS m
  WITH m WHERE NOT m.id IN $q.passed
  WITH m, CASE $q.sort WHEN 'releaseYear' THEN toString(m.released) END AS day,
       CASE WHEN $q.seen_last IS NULL THEN false ELSE EXISTS {
         MATCH (entry:MovieAgentRating {viewer: $q.seen_last, movieId: m.id})
         USING INDEX SEEK entry:MovieAgentRating(viewer, movieId)
         WHERE entry.seen
       } END AS is_seen
  ORDER BY is_seen, CASE $q.sort WHEN 'oscarsWon' THEN size(m.oscarsWon) ELSE m[$q.sort] END * $q.sign,
           CASE $q.sign WHEN 1 THEN day END, coalesce(day, '') DESC, m.fame DESC, m.id
  LIMIT $q.skip + $q.limit
  RETURN collect(m) AS first
}
CALL (films) {
  UNWIND CASE WHEN $q.show = 'movies' THEN [] ELSE films END AS m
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
       [m IN CASE $q.show WHEN 'movies' THEN first[$q.skip..] ELSE [] END | m {
         // include parts/film
         , oscars: m.oscarDetails, wins: coalesce(size(m.oscarsWon), 0)
       }] AS films
