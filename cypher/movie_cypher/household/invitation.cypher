// Who made an invitation that is still open.
:param digest => 'd1';
MATCH (invitation:MovieAgentInvitation {id: $digest})-[:INVITES_TO]->(v:MovieAgentViewer)
WHERE invitation.expires > timestamp() / 1000
RETURN v.id AS inviter, v.household AS household
