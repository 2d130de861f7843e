// Moves a batch of the undo log.
// writes
// include parts/lock
MATCH (old:Viewer)-[edge:MADE]->(c:Change)
WHERE c.record STARTS WITH '{' AND c.change IS :: STRING NOT NULL AND c.number IS :: INTEGER NOT NULL
WITH old, edge, c LIMIT 5000
// include parts/viewer
CREATE (viewer)-[:MADE]->(c)
DELETE edge
SET c:MovieAgentChange REMOVE c:Change
RETURN count(*) AS changed
