// A thread's turns. A null viewer is the operator, who may read any.
:param viewer => 'default';
:param thread => 't1';
MATCH (t:MovieAgentThread {id: $thread})-[:HAS]->(turn:MovieAgentTurn)
WHERE t.viewer = coalesce($viewer, t.viewer)
RETURN t.viewer AS viewer, turn.record AS record
ORDER BY turn.number
