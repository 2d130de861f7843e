// Adds a turn to a user's thread. The turn's id makes it safe to repeat.
// writes
:param q => {viewer: 'default', thread: 't1', turn: 'u1', title: 'who directed Jaws', record: '{}', focus: '{}',
  history: 'digest'};
MERGE (v:Viewer {id: $q.viewer})
SET v.seen = timestamp()  // Takes the lock that puts one user's writes in order.
MERGE (t:Thread {id: $q.thread})
ON CREATE SET t.viewer = v.id, t.title = $q.title, t.turns = 0
MERGE (v)-[:HAD]->(t)
MERGE (turn:Turn {id: $q.turn})
ON CREATE SET t.turns = t.turns + 1, turn.number = t.turns, turn.record = $q.record
SET t.updated = v.seen, t.focus = $q.focus, t.history = $q.history
MERGE (t)-[:HAS]->(turn)
