// Replicas take turns. The lock is explained in threads/lock.cypher.
CREATE (lock:MovieAgent {id: 'lock'}) DELETE lock
WITH 1 AS locked
