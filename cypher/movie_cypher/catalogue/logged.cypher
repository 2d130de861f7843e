// A user's undo log.
:param viewer => 'default';
MATCH (:Viewer {id: $viewer})-[:MADE]->(write:Change)
RETURN write.id AS id, write.record AS record
