// All that a user has seen, the latest first, with what tells each film from its namesakes.
:param viewer => 'default';
MATCH (v:MovieAgentViewer {id: $viewer})-[:GAVE]->(r:MovieAgentRating) USING INDEX v:MovieAgentViewer(id)
WITH properties(r) AS entry WHERE entry.title IS NOT NULL AND coalesce(entry.seen, true)
OPTIONAL MATCH (m:Movie {id: entry.movieId})
RETURN entry.title AS title, entry.year AS year, entry.rating AS rating, entry.seenOn AS seen_on,
       m.imdbId AS imdb_id, coalesce(m.directorNames, []) AS directors
ORDER BY entry.timestamp DESC, entry.title
