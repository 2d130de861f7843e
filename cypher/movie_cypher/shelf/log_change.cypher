// Adds a write to a user's log. The writes that share a `change` are undone together.
// Chats, imports and other writes are each a `kind`, and push out only the oldest changes of their own kind.
// writes
:param q => {viewer: 'default', change: 'c1', thread: 't1', kind: 'chat', most_changes: 200, most_entries: 100000,
  write: {record: '{}', size: 1, idle: false, summary: 'the change to Jaws (1975)'}};
MATCH (v:MovieAgentViewer {id: $q.viewer})
WITH v, COLLECT { MATCH (v)-[:MADE]->(earlier) RETURN coalesce(max(earlier.number), 0) }[0] AS latest
CREATE (v)-[:MADE]->(new:MovieAgentChange {id: randomUUID(), number: latest + 1, at: timestamp(), change: $q.change,
                                          thread: $q.thread, kind: $q.kind})
SET new += $q.write
WITH v
MATCH (v)-[:MADE]->(write:MovieAgentChange {kind: $q.kind})
WITH write.change AS change, collect(write) AS writes, sum(write.size) AS size, max(write.number) AS number
ORDER BY number DESC
WITH collect(writes) AS changes, collect(size) AS sizes
WITH changes, reduce(kept = {changes: 0, entries: 0}, size IN sizes |
  {changes: kept.changes + CASE WHEN kept.entries + size <= $q.most_entries THEN 1 ELSE 0 END,
   entries: kept.entries + size}) AS kept
FOREACH (writes IN changes[kept.changes..] + changes[$q.most_changes..kept.changes] |
  FOREACH (write IN writes | DETACH DELETE write))
