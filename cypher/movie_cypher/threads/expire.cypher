// Removes a batch of the threads that have been idle for too long.
// writes
:param days => 90.0;
MATCH (t:MovieAgentThread) WHERE t.updated < timestamp() - $days * 86400000
WITH t LIMIT 200
FOREACH (change IN [(t)<-[:HAD]-()-[:MADE]->(change:MovieAgentChange {thread: t.id}) | change] | DETACH DELETE change)
FOREACH (turn IN [(t)-[:HAS]->(turn:MovieAgentTurn) | turn] | DETACH DELETE turn)
DETACH DELETE t
RETURN count(*) AS expired
