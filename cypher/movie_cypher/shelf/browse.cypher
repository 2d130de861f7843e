// A page of the entries that pass some filters, and how many pass. It reads the whole shelf, so no turn uses it.
// An entry that lacks what is sorted by comes last, in either direction.
:param q => {viewer: 'default', show: 'all', list: null, titles: [{text: 'jaws', key: 'jaws', year: 1975}],
  genre: null, year_from: null, year_to: null, min_rating: null, sort: 'changed', descending: true, skip: 0, limit: 50};
MATCH (:MovieAgentViewer {id: $q.viewer})-[:GAVE]->(r:MovieAgentRating)
WHERE CASE $q.show WHEN 'rated' THEN r.rating IS NOT NULL WHEN 'seen' THEN r.seen WHEN 'unseen' THEN NOT r.seen
        WHEN 'unwanted' THEN r.unwanted ELSE true END
  AND ($q.list IS NULL OR $q.list IN r.listKeys)
  AND ($q.year_from IS NULL OR r.year >= $q.year_from) AND ($q.year_to IS NULL OR r.year <= $q.year_to)
  AND ($q.min_rating IS NULL OR r.rating >= $q.min_rating)
  AND ($q.genre IS NULL OR EXISTS { MATCH (m:Movie {id: r.movieId}) WHERE $q.genre IN m.genreNames })
  AND ($q.titles IS NULL OR any(title IN $q.titles WHERE (title.year IS NULL OR r.year = title.year)
       AND (toLower(r.title) CONTAINS title.text
            OR EXISTS { MATCH (m:Movie {id: r.movieId}) WHERE m.nameKeys CONTAINS title.key })))
WITH r, CASE $q.sort WHEN 'title' THEN toLower(r.title) WHEN 'year' THEN r.year WHEN 'rating' THEN r.rating
          WHEN 'seen_on' THEN r.seenOn WHEN 'listed' THEN r.listedAt
          ELSE CASE WHEN r.listedAt > r.timestamp THEN r.listedAt ELSE r.timestamp END END AS value
ORDER BY value IS NULL, CASE WHEN $q.descending THEN value END DESC, value, r.title, r.movieId
WITH collect(r) AS passing
RETURN size(passing) AS total, [r IN passing[$q.skip..$q.skip + $q.limit] | properties(r)] AS entries
