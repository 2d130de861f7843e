// Removes all of a user's invitations, or the one with this digest.
// writes
:param viewer => 'default';
:param digest => null;
MATCH (invitation:MovieAgentInvitation)-[:INVITES_TO]->(:MovieAgentViewer {id: $viewer})
WHERE $digest IS NULL OR invitation.id = $digest
DETACH DELETE invitation
