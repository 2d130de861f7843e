// Adds a turn to a user's thread, unless either was deleted (see lock.cypher). The turn's id makes it safe to repeat.
// writes
:param q => {viewer: 'default', life: null, thread: 't1', continues: false, turn: 'u1', title: 'who directed Jaws',
  record: '{}', focus: '{}', history: 'digest'};
CREATE (lock:MovieAgent {id: 'lock:' + $q.viewer}) DELETE lock
WITH 1 AS locked
MATCH (v:MovieAgentViewer {id: $q.viewer})
WHERE ($q.life IS NULL OR v.life = $q.life) AND (NOT $q.continues OR EXISTS { (:MovieAgentThread {id: $q.thread}) })
MERGE (t:MovieAgentThread {id: $q.thread})
ON CREATE SET t.viewer = v.id, t.title = $q.title, t.turns = 0
MERGE (v)-[:HAD]->(t)
MERGE (turn:MovieAgentTurn {id: $q.turn})
ON CREATE SET t.turns = t.turns + 1, turn.number = t.turns, turn.record = $q.record
SET t.updated = timestamp(), t.focus = $q.focus, t.history = $q.history
MERGE (t)-[:HAS]->(turn)
RETURN true AS stored
