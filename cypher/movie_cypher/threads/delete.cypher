// Removes a user's thread.
// writes
:param viewer => 'default';
:param thread => 't1';
MATCH (v:Viewer {id: $viewer})-[:HAD]->(t:Thread {id: $thread})
SET v.seen = timestamp()
FOREACH (turn IN [(t)-[:HAS]->(turn) | turn] | DETACH DELETE turn)
DETACH DELETE t
RETURN true AS deleted
