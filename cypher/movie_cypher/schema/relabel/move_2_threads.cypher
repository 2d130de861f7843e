// Moves a batch of threads, with their turns.
// writes
// include parts/lock
MATCH (old:Viewer)-[edge:HAD]->(t:Thread)
WHERE t.viewer = old.id AND t.focus STARTS WITH '{' AND t.turns IS :: INTEGER NOT NULL
WITH old, edge, t,
     [(t)-[:HAS]->(turn:Turn) WHERE turn.record STARTS WITH '{' AND turn.number IS :: INTEGER NOT NULL | turn] AS turns
WHERE turns <> []
WITH old, edge, t, turns LIMIT 500
// include parts/viewer
CREATE (viewer)-[:HAD]->(t)
DELETE edge
SET t:MovieAgentThread REMOVE t:Thread
FOREACH (turn IN turns | SET turn:MovieAgentTurn REMOVE turn:Turn)
RETURN count(*) AS changed
