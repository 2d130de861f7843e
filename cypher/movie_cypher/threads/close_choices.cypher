// No more is asked about the films that a user has settled on so far.
// writes
:param viewer => 'default';
:param days => 7;
MATCH (:MovieAgentViewer {id: $viewer})-[:HAD]->(t:MovieAgentThread)
WHERE t.updated > timestamp() - $days * 86400000
SET t.choicesClosed = t.turns
