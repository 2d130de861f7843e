// Removes a user, with all that we keep under them. The lock is explained in lock.cypher.
// The relationships are named, so that one which somebody's own tool added never takes a shared node along.
// writes
:param viewer => 'default';
CREATE (lock:MovieAgent {id: 'lock:' + $viewer}) DELETE lock
WITH 1 AS locked
MATCH (:Viewer {id: $viewer})-[:GAVE|HAD|HAS|MADE|IMPORTED*0..2]->(owned)
WITH collect(owned) AS everything
FOREACH (owned IN everything | DETACH DELETE owned)
