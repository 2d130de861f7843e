// A page of a user's shelf, the latest first, in the order of an index.
:param q => {viewer: 'default', skip: 0, limit: 20};
MATCH (r:MovieAgentRating) USING INDEX r:MovieAgentRating(viewer, timestamp)
WHERE r.viewer = $q.viewer AND r.timestamp IS NOT NULL
RETURN properties(r) AS entry
ORDER BY r.viewer DESC, r.timestamp DESC SKIP $q.skip LIMIT $q.limit
