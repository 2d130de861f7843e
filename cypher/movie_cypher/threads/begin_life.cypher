// Creates a user, or gives a `life` to one who was stored without it. The lock is explained in lock.cypher.
// writes
:param viewer => 'default';
CREATE (lock:MovieAgent {id: 'lock:' + $viewer}) DELETE lock
MERGE (v:MovieAgentViewer {id: $viewer})
SET v.life = coalesce(v.life, randomUUID())
RETURN v.life AS life
