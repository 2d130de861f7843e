// The last change that a user made, in one thread `only` or anywhere. A library's sync and a member's addition to their
// list are not theirs, and a tap or a message that changed nothing does not count.
// A `thread` that has changed nothing itself gets only a `recent` one, so that a stray "undo" takes no old import.
:param q => {viewer: 'default', only: null, thread: null, recent: 86400};
MATCH (v:MovieAgentViewer {id: $q.viewer})-[:MADE]->(write:MovieAgentChange)
WHERE ($q.only IS NULL OR write.thread = $q.only) AND NOT write.change STARTS WITH 'library:'
  AND NOT write.change STARTS WITH 'member:'
WITH v, write ORDER BY write.number
WITH v, write.change AS id, collect(write) AS writes
WHERE any(write IN writes WHERE write.kind = 'import' OR NOT coalesce(write.idle, false))
WITH v, id, writes[0] AS first ORDER BY first.number DESC LIMIT 1
WHERE $q.thread IS NULL OR first.at > timestamp() - $q.recent * 1000
   OR EXISTS { (v)-[:MADE]->(:MovieAgentChange {thread: $q.thread}) }
RETURN id, coalesce(first.summary, 'the last change') AS summary
