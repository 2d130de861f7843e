// The films `m` to test, with one branch for each place to start. UNWIND shuts the others; under a WHERE they
// would still scan.
UNWIND CASE $q.start WHEN 'people' THEN $q.people ELSE [] END AS name
MATCH (:Person {name: name})-[:ACTED_IN|DIRECTED]->(m:Movie)
RETURN DISTINCT m
UNION ALL
UNWIND CASE $q.start WHEN 'ids' THEN $q.ids ELSE [] END AS id
MATCH (m:Movie {id: id})
RETURN m
UNION ALL
UNWIND CASE $q.start WHEN 'list' THEN [$q.viewer] ELSE [] END AS viewer
MATCH (r:MovieAgentRating)
USING INDEX SEEK r:MovieAgentRating(viewer, listedAt)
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
UNWIND CASE $q.start WHEN 'genres' THEN $q.genres ELSE [] END AS name
MATCH (:Genre {name: name})<-[:IN_GENRE]-(m:Movie)
RETURN DISTINCT m
UNION ALL
UNWIND CASE $q.start WHEN 'phrases' THEN [$q.phrases] ELSE [] END AS phrases
CALL db.index.fulltext.queryNodes('movie_agent_facts', phrases) YIELD node AS m
RETURN m
UNION ALL
UNWIND CASE $q.start WHEN 'minutes' THEN [coalesce($q.min_minutes, 0)] ELSE [] END AS least
MATCH (m:Movie) WHERE least <= m.minutes <= coalesce($q.max_minutes, 9999)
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
