// Removes a batch of entries.
// writes
:param viewer => 'default';
:param ids => ['1387'];
UNWIND $ids AS id
MATCH (r:Rating {viewer: $viewer, movieId: id}) USING INDEX r:Rating(viewer, movieId)
DETACH DELETE r
