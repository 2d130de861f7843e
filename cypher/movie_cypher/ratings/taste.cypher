// All that a user has rated or watched, the latest first, as lists: they travel faster than rows. 0 is "watched".
:param viewer => 'default';
MATCH (:Viewer {id: $viewer})-[:GAVE]->(r:Rating)
WITH r ORDER BY r.timestamp DESC
RETURN collect(r.movieId) AS ids, collect(coalesce(r.rating, 0.0)) AS ratings, collect(r.timestamp) AS times
