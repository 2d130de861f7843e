// Removes one rating.
// writes
:param viewer => 'default';
:param id => '1387';
MATCH (v:Viewer {id: $viewer})
SET v.seen = timestamp()
WITH v
MATCH (r:Rating {viewer: v.id, movieId: $id})
DETACH DELETE r
RETURN true AS forgotten
