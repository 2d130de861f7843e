// A user's latest recent turn that settled on a film, unless they have waved away the question about it.
// A record is compact JSON, in which a message's own quotes are escaped.
:param viewer => 'default';
:param days => 7;
MATCH (:MovieAgentViewer {id: $viewer})-[:HAD]->(t:MovieAgentThread)
WHERE t.updated > timestamp() - $days * 86400000
MATCH (t)-[:HAS]->(turn:MovieAgentTurn) WHERE turn.record CONTAINS '"chosen":"'
WITH t, turn ORDER BY left(turn.record, 35) DESC, t.updated DESC, turn.number DESC LIMIT 1 // It begins with its second.
WHERE turn.number > coalesce(t.choicesClosed, 0)
RETURN turn.record AS record
