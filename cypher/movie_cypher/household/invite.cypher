// Adds an invitation, and keeps only the user's latest ones. Its edge leads to the user, so no backup holds it.
// writes
:param viewer => 'default';
:param digest => randomUUID();
:param expires => 1717200000;
:param kept => 7;
MATCH (v:MovieAgentViewer {id: $viewer})
CREATE (:MovieAgentInvitation {id: $digest, expires: $expires})-[:INVITES_TO]->(v)
WITH v
MATCH (invitation:MovieAgentInvitation)-[:INVITES_TO]->(v)
WITH invitation ORDER BY invitation.expires DESC SKIP $kept
DETACH DELETE invitation
