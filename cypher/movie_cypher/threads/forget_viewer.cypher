// Removes a user, with all that we keep under them. The lock is explained in lock.cypher.
// A node of another program's stays, even if it is linked to theirs.
// writes
:param viewer => 'default';
CREATE (lock:MovieAgent {id: 'lock:' + $viewer}) DELETE lock
WITH 1 AS locked
OPTIONAL MATCH (invitation:MovieAgentInvitation)-[:INVITES_TO]->(:MovieAgentViewer {id: $viewer})
DETACH DELETE invitation
WITH count(*) AS withdrawn
MATCH (:MovieAgentViewer {id: $viewer})-[:GAVE|HAD|HAS|MADE|IMPORTED*0..2]->(owned)
WHERE any(label IN labels(owned) WHERE label STARTS WITH 'MovieAgent')
WITH collect(owned) AS everything
FOREACH (owned IN everything | DETACH DELETE owned)
