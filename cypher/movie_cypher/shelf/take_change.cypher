// Removes a change from a user's log, and returns its writes, the latest first. With no change named, it takes the
// thread's latest, or with no thread the latest that was made outside threads.
// writes
:param viewer => 'default';
:param thread => null;
:param change => null;
MATCH (v:MovieAgentViewer {id: $viewer})-[:MADE]->(last:MovieAgentChange)
WHERE CASE WHEN $change IS NULL THEN coalesce(last.thread, '') = coalesce($thread, '') ELSE last.change = $change END
WITH v, last ORDER BY last.number DESC LIMIT 1
CALL (v, last) { MATCH (v)-[:IMPORTED]->(i:MovieAgentImport {id: last.change}) SET i.undone = true }
MATCH (v)-[:MADE]->(write:MovieAgentChange {change: last.change})
WITH write, write.record AS record, write.number AS number
DETACH DELETE write
RETURN record ORDER BY number DESC
