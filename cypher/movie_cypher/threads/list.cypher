// A user's threads, the latest first.
:param viewer => 'default';
MATCH (:MovieAgentViewer {id: $viewer})-[:HAD]->(t:MovieAgentThread)
WITH t, t.updated AS time WHERE time IS NOT NULL
RETURN t.id AS thread_id, t.title AS title, t.turns AS turns, toString(datetime({epochMillis: time})) AS updated
ORDER BY time DESC
