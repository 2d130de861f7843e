// Takes a lock until the transaction ends, as threads/lock.cypher does: another member's, or a household's.
// writes
:param name => 'household:h1';
CREATE (lock:MovieAgent {id: $name}) DELETE lock
