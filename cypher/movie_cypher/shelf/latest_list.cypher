// A page of one of a user's lists, the latest first, in the order of an index.
:param q => {viewer: 'default', skip: 0, limit: 20, list: 'watchlist'};
MATCH (r:MovieAgentRating) USING INDEX r:MovieAgentRating(viewer, listedAt)
WHERE r.viewer = $q.viewer AND r.listedAt IS NOT NULL AND $q.list IN r.listKeys
RETURN properties(r) AS entry
ORDER BY r.viewer DESC, r.listedAt DESC SKIP $q.skip LIMIT $q.limit
