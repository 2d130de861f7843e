// A user's whole shelf, for an export.
:param viewer => 'default';
MATCH (:MovieAgentViewer {id: $viewer})-[:GAVE]->(r:MovieAgentRating)
OPTIONAL MATCH (m:Movie {id: r.movieId})
RETURN properties(r) AS entry, m.imdbId AS imdb_id
ORDER BY r.title, r.year, r.movieId
