// Takes the lock of threads/lock.cypher, so that nothing of the user's changes until the transaction ends.
// writes
:param viewer => 'default';
CREATE (lock:MovieAgent {id: 'lock:' + $viewer}) DELETE lock
WITH 1 AS locked
MATCH (v:MovieAgentViewer {id: $viewer})
RETURN elementId(v) AS element, properties(v) AS properties
