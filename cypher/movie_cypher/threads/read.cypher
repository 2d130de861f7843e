// A thread's turns. A null viewer is the operator, who may read any.
:param viewer => 'default';
:param thread => 't1';
MATCH (t:Thread {id: $thread})-[:HAS]->(turn:Turn)
WHERE t.viewer = coalesce($viewer, t.viewer)
RETURN t.viewer AS viewer, turn.record AS record
ORDER BY turn.number
