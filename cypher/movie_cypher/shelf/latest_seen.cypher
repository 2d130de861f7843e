// A page of the films that a user has seen, the latest first, in the order of an index.
:param q => {viewer: 'default', skip: 0, limit: 20};
MATCH (r:MovieAgentRating) USING INDEX r:MovieAgentRating(viewer, seen, timestamp)
WHERE r.viewer = $q.viewer AND r.seen = true AND r.timestamp IS NOT NULL
RETURN properties(r) AS entry
ORDER BY r.viewer DESC, r.seen DESC, r.timestamp DESC SKIP $q.skip LIMIT $q.limit
