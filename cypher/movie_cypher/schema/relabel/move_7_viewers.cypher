// Removes the emptied users. One stays if it has a label, a property or a relationship that we did not write.
// writes
// include parts/lock
MATCH (old:Viewer)
WHERE size(labels(old)) = 1 AND NOT (old)--() AND all(key IN keys(old) WHERE key IN ['id', 'life', 'seen'])
  AND (old.life =~ '[0-9a-f-]{36}' OR old.seen IS :: INTEGER NOT NULL AND EXISTS { (:MovieAgentViewer {id: old.id}) })
DELETE old
RETURN count(*) AS changed
