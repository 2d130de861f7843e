// A viewer's standing tastes, unwanted films and latest ratings. It walks an index backwards, and reads no more than `limit` of them.
:param viewer => 'default';
:param limit => 300;
OPTIONAL MATCH (v:MovieAgentViewer {id: $viewer})
CALL () {
  MATCH (r:MovieAgentRating)
  USING INDEX SEEK r:MovieAgentRating(viewer, timestamp, rating)
  WHERE r.viewer = $viewer AND r.timestamp IS NOT NULL AND r.rating IS NOT NULL
  WITH r ORDER BY r.viewer DESC, r.timestamp DESC, r.rating DESC LIMIT $limit
  RETURN collect(r {id: r.movieId, stars: r.rating, .timestamp}) AS ratings
}
CALL () {
  MATCH (r:MovieAgentRating)
  USING INDEX SEEK r:MovieAgentRating(viewer, unwanted, timestamp)
  WHERE r.viewer = $viewer AND r.unwanted = true AND r.timestamp IS NOT NULL
  RETURN collect(r.movieId) AS unwanted
}
WITH v, ratings, unwanted, EXISTS {
  MATCH (r:MovieAgentRating)
  USING INDEX SEEK r:MovieAgentRating(viewer, seen, timestamp)
  WHERE r.viewer = $viewer AND r.seen = true AND r.timestamp IS NOT NULL
} AS has_seen_any
RETURN ratings, unwanted, has_seen_any, coalesce(v.neverGenres, []) AS never_genres, coalesce(v.neverPeople, []) AS never_people,
       coalesce(v.alwaysGenres, []) AS always_genres, coalesce(v.onlyOwned, false) AS only_owned
