// A user's whole shelf, for an export.
:param viewer => 'default';
MATCH (:Viewer {id: $viewer})-[:GAVE]->(r:Rating)
OPTIONAL MATCH (m:Movie {id: r.movieId})
RETURN properties(r) AS entry, m.imdbId AS imdb_id
ORDER BY r.title, r.year, r.movieId
