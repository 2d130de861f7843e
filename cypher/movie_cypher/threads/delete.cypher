// Removes a user's thread, with the log of what it changed. The lock is explained in lock.cypher.
// writes
:param viewer => 'default';
:param thread => 't1';
CREATE (lock:MovieAgent {id: 'lock:' + $viewer}) DELETE lock
WITH 1 AS locked
MATCH (v:MovieAgentViewer {id: $viewer})-[:HAD]->(t:MovieAgentThread {id: $thread})
FOREACH (change IN [(v)-[:MADE]->(change:MovieAgentChange {thread: t.id}) | change] | DETACH DELETE change)
FOREACH (turn IN [(t)-[:HAS]->(turn:MovieAgentTurn) | turn] | DETACH DELETE turn)
DETACH DELETE t
RETURN true AS deleted
