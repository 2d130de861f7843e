// A user's undo log.
:param viewer => 'default';
MATCH (:MovieAgentViewer {id: $viewer})-[:MADE]->(write:MovieAgentChange)
RETURN write.id AS id, write.record AS record
