// Moves a batch of shelf entries.
// writes
// include parts/lock
MATCH (old:Viewer)-[edge:GAVE]->(r:Rating)
WHERE r.viewer = old.id AND all(text IN [r.viewer, r.movieId, r.title] WHERE text IS :: STRING NOT NULL)
WITH old, edge, r LIMIT 5000
// include parts/viewer
CREATE (viewer)-[:GAVE]->(r)
DELETE edge
SET r:MovieAgentRating REMOVE r:Rating
RETURN count(*) AS changed
