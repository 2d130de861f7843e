// A user's ratings, the latest first.
:param viewer => 'default';
MATCH (:MovieAgentViewer {id: $viewer})-[:GAVE]->(r:MovieAgentRating)
WHERE r.rating IS NOT NULL
OPTIONAL MATCH (m:Movie {id: r.movieId})
RETURN {id: r.movieId, title: r.title, year: r.year} AS movie, r.rating AS rating, m.imdbId AS imdb_id
ORDER BY r.timestamp DESC, r.title
