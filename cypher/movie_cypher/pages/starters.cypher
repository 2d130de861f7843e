// The best-known films that are not on a user's shelf. It walks an index in order, and stops when it has enough.
:param q => {viewer: 'default', without: [], limit: 150};
MATCH (m:Movie)
USING INDEX m:Movie(fame)
WHERE m.fame >= 0 AND NOT m.id IN $q.without AND NOT EXISTS {
  MATCH (entry:MovieAgentRating {viewer: $q.viewer, movieId: m.id})
  USING INDEX SEEK entry:MovieAgentRating(viewer, movieId)
}
WITH m ORDER BY m.fame DESC LIMIT $q.limit
RETURN m.id AS id
