// A household is the users who have the same `household`. It has no node, so deleting a user leaves nothing behind.
// writes
CREATE INDEX movie_agent_household IF NOT EXISTS FOR (v:MovieAgentViewer) ON (v.household);
CREATE CONSTRAINT movie_agent_invitation_id IF NOT EXISTS FOR (i:MovieAgentInvitation) REQUIRE i.id IS UNIQUE;
