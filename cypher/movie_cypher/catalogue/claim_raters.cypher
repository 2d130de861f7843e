// Schemas 1 and 2 did not mark their raters. They are known by their shape: an id, and dated ratings of our films.
// writes
MATCH (u:User)
WHERE keys(u) = ['id'] AND (u)-[:RATED]->()
  AND all(ours IN [(u)-[r:RATED]->(m) | r.timestamp IS NOT NULL AND m.shownTitle IS NOT NULL] WHERE ours)
SET u.digest = ''
