// The films that our own users have rated, as their ratings remember them.
MATCH (:MovieAgentViewer)-[:GAVE]->(r:MovieAgentRating)
RETURN DISTINCT r.movieId AS id, r.title AS title, r.year AS year
