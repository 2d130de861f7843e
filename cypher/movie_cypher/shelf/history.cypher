// A user's log from the first write of one change on, the oldest first.
:param viewer => 'default';
:param change => 'c1';
MATCH (v:MovieAgentViewer {id: $viewer})-[:MADE]->(first:MovieAgentChange {change: $change})
WITH v, min(first.number) AS start
MATCH (v)-[:MADE]->(write:MovieAgentChange) WHERE write.number >= start
RETURN write.id AS id, write.change AS change, write.kind = 'import' AS is_import, write.record AS record
ORDER BY write.number
