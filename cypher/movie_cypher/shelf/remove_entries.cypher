// Removes a batch of entries.
// writes
:param viewer => 'default';
:param ids => ['1387'];
UNWIND $ids AS id
MATCH (r:MovieAgentRating {viewer: $viewer, movieId: id}) USING INDEX r:MovieAgentRating(viewer, movieId)
DETACH DELETE r
