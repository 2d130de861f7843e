// A viewer's standing tastes and latest ratings. It walks an index backwards, and reads no more than `limit` of them.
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
RETURN ratings, coalesce(v.neverGenres, []) AS never_genres, coalesce(v.neverPeople, []) AS never_people,
       coalesce(v.alwaysGenres, []) AS always_genres, coalesce(v.onlyOwned, false) AS only_owned
