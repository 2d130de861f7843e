// Replaces records of a user's undo log, by their ids.
// writes
:param viewer => 'default';
:param records => {c1: '{}'};
MATCH (:MovieAgentViewer {id: $viewer})-[:MADE]->(write:MovieAgentChange)
WHERE $records[write.id] IS NOT NULL
SET write.record = $records[write.id]
